"""The `neuroplane` command."""


def main() -> None:
    from app.cli.program import run  # Late, since each worker imports this module again as it starts.

    run()
