"""The trained network as Python source: a NumPy script, or a PyTorch module."""

import textwrap
from typing import Any, Literal

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from app.exchange.blueprint import Blueprint
from app.experiment.layout import Input
from app.nn.activations import LEAK
from app.nn.measures import SURE

Library = Literal["numpy", "pytorch"]

_LINE_LENGTH = 100


def write_script(network: Blueprint, library: Library) -> bytes:
    """Users' names enter the source only through `literal`, so they can never be more than strings."""
    environment = Environment(
        loader=PackageLoader("app.exchange"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(literal=_literal, formula=_formula)
    template = environment.get_template(f"{library}.py.jinja")
    used = {layer.activation for layer in network.layers}
    return template.render(network=network, used=used, leak=float(LEAK), sure=SURE).encode()


def _literal(value: Any, indent: int = 0) -> str:
    """A Python literal. Each row of a matrix starts a line, and long lists wrap."""
    value = value.tolist() if isinstance(value, np.ndarray) else value
    is_matrix = isinstance(value, list) and isinstance(value[0], list)
    if not isinstance(value, list) or (not is_matrix and len(repr(value)) + indent < _LINE_LENGTH):
        return repr(value)
    pad = " " * (indent + 4)
    if isinstance(value[0], float):
        lines = textwrap.wrap(f"{repr(value)[1:-1]},", _LINE_LENGTH - indent, break_on_hyphens=False)
    else:
        lines = [f"{_literal(item, indent + 4)}," for item in value]
    return "[\n" + "".join(f"{pad}{line}\n" for line in lines) + " " * indent + "]"


def _formula(one: Input, module: str) -> str:
    def argument(column: int) -> str:
        term = f"(x[:, {column}] - {one.centre!r})" if one.centre else f"x[:, {column}]"
        return term if one.stretch == 1 else f"({one.stretch!r} * {term})"

    first, last = argument(one.columns[0]), argument(one.columns[-1])
    term = {
        "plain": first,
        "square": f"{first} ** 2",
        "product": f"{first} * {last}",
        "sine": f"{module}.sin{first}" if first.startswith("(") else f"{module}.sin({first})",
    }[one.kind]
    term = term if one.gain == 1 else f"{one.gain!r} * {term}"
    return f"{one.offset!r} + {term}" if one.offset else term
