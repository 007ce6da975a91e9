"""`neuroplane link`."""

from typing import Annotated

import typer


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="An experiment file or a report. - is stdin.")],
    embed: Annotated[bool, typer.Option(help="For an iframe: the page then has no header.")] = False,
) -> None:
    """Print a link that holds the whole experiment. NEUROPLANE_PUBLIC_URL says where it leads."""
    from app.errors import InputError
    from app.exchange.address import public_address
    from app.exchange.files import read_experiment, read_within_limit
    from app.exchange.links import make_link
    from app.experiment.run import Run
    from app.settings import settings

    experiment = Run(read_experiment(read_within_limit(file))).snapshot()
    link = make_link(experiment, public_address(f"http://127.0.0.1:{settings().port}/"), embed)
    if link.url is None:
        limit = settings().max_link_length
        raise InputError(
            f"link: it would be longer than the limit of {limit:,} characters. Share the file instead"
        )
    if link.address.notice:
        typer.echo(link.address.notice, err=True)
    typer.echo(link.url)
