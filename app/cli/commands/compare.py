"""`neuroplane compare`."""

import re
from contextlib import suppress
from math import inf
from typing import Annotated, Any

import typer
from pydantic_core import from_json

from app.errors import InputError, check_limit


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="An experiment file. - is stdin.")],
    epochs: Annotated[int | None, typer.Option(help="How long each network trains. 300 by default.")] = None,
    seeds: Annotated[
        int | None, typer.Option(min=1, help="Train from this many seeds, or so many per shape.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=A,B", help="A setting and its values, such as network.hidden=[2],[4,4]."),
    ] = None,
    search: Annotated[
        str | None, typer.Option(metavar="grid|random|evolution", help="Look for the smallest network.")
    ] = None,
    max_layers: Annotated[int | None, typer.Option(help="In a search, the most hidden layers.")] = None,
    max_neurons: Annotated[int | None, typer.Option(help="In a search, the most neurons in a layer.")] = None,
    budget: Annotated[int | None, typer.Option(help="In a search, the most shapes to try.")] = None,
    goal: Annotated[float | None, typer.Option(help="The miss, or Root MSE, that counts as solved.")] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print a table instead of JSON.")] = False,
) -> None:
    """Train many variants of an experiment, and print how each did."""
    from app.cli.terminal import progress_bar, read_experiment
    from app.comparison.calls import contest
    from app.comparison.requests import MOST_SEEDS, CompareRequest, SearchRequest
    from app.comparison.table import results_csv, verdict

    experiment = read_experiment(file)
    common = _given(experiment=experiment, epochs=epochs, goal=goal)
    shapes = _given(max_layers=max_layers, max_neurons=max_neurons, budget=budget)
    request: CompareRequest | SearchRequest
    if search and vary:
        raise InputError("--vary: a search varies the shape by itself, so give one or the other")
    if search:
        request = SearchRequest(**common, **shapes, **_given(strategy=search, restarts=seeds))
    elif shapes or not (vary or seeds):
        raise InputError("give --seeds or --vary to compare, or --search with its options to search")
    else:
        check_limit("--seeds", seeds or 0, MOST_SEEDS, "seeds")
        seeded = {"seed": [experiment.seed + offset for offset in range(seeds)]} if seeds else {}
        request = CompareRequest(**common, vary=dict(map(_values, vary or [])) | seeded)

    steps = contest(request, inf, live=True)
    with progress_bar("Comparing", 100) as show:
        try:
            while True:
                if update := next(steps):
                    show(100 * update.done)
        except StopIteration as done:
            result = done.value
        show(100)
    typer.echo(verdict(result), err=True)
    if csv:
        typer.echo(results_csv(result.runs), nl=False)
    else:
        typer.echo(result.model_dump_json().encode())


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _values(option: str) -> tuple[str, list[Any]]:
    name, _, text = option.partition("=")
    # JSON, in which words such as `adam` may go without their quotes.
    quoted = re.sub(r'(?<![\w."])(?!true|false|null)([a-z]\w*)', r'"\1"', text)
    with suppress(ValueError):
        if values := from_json(f"[{quoted}]", allow_inf_nan=False):
            return name.strip(), values
    raise InputError(
        f"--vary: expected a name and its values, such as training.l2=0,0.01, got {option[:60]!r}"
    )
