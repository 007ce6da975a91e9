"""Read a neuron as a logic gate, from whether it is on at each corner of its input cube.

A truth table here is an array of shape (2,) * n: `table[1, 0]` is the answer for A true and B false.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Table = NDArray[np.bool_]

# The corners double with each input, and nobody reads a sentence about more inputs than this.
MOST_INPUTS = 10
_MOST_ALTERNATIVES = 4


@dataclass(frozen=True)
class Gate:
    words: str | None  # Such as "A and not B". None when no short sentence fits.
    name: str | None  # AND, OR, NAND, NOR, NOT, XOR or XNOR, if it is one of them.
    used: tuple[int, ...]  # The inputs that can change the answer.


def corners(inputs: int) -> NDArray[np.int_]:
    """[2**inputs, inputs] of 0 and 1, counting upwards in binary."""
    return np.indices((2,) * inputs).reshape(inputs, 2**inputs).T


def read_table(answers: ArrayLike, names: Sequence[str]) -> Gate:
    """The gate that gives these answers, which are in the order of `corners`."""
    table = np.asarray(answers, dtype=bool).reshape((2,) * len(names))
    used = tuple(axis for axis in range(table.ndim) if (table != np.flip(table, axis)).any())
    if not used:
        return Gate("always on" if table.all() else "never on", None, used)
    table = table[tuple(slice(None) if axis in used else 0 for axis in range(table.ndim))]
    return Gate(_describe(table, [names[axis] for axis in used]), _name(table), used)


def _true_inputs(table: Table) -> NDArray[np.int_]:
    """How many inputs are true in each cell."""
    return np.asarray(np.indices(table.shape).sum(axis=0))


def _name(table: Table) -> str | None:
    count = _true_inputs(table)
    if table.ndim == 1:
        return "NOT" if table[0] else None
    known = {
        ("AND", "NAND"): count == table.ndim,
        ("OR", "NOR"): count > 0,
        ("XOR", "XNOR"): count % 2 == 1,
    }
    for (name, opposite), answers in known.items():
        if (table == answers).all() or (table != answers).all():
            return name if (table == answers).all() else opposite
    return None


def _describe(table: Table, names: list[str]) -> str | None:
    """Words for a table in which every input matters."""
    literals = []
    for axis, name in enumerate(names):
        when_false, when_true = table.take(0, axis), table.take(1, axis)
        if np.all(when_true >= when_false):
            literals.append(name)
        elif np.all(when_true <= when_false):
            literals.append(f"not {name}")
            table = np.flip(table, axis)
        else:
            return _describe_parity(table, names)
    return _describe_rising(table, literals)


def _describe_parity(table: Table, names: list[str]) -> str | None:
    """One plane cannot do these, but a network or a sine neuron can."""
    odd = _true_inputs(table) % 2 == 1
    if (table == odd).all():
        return (
            f"{' or '.join(names)}, but not both" if len(names) == 2 else f"an odd number of {_list(names)}"
        )
    if (table != odd).all():
        return " the same as ".join(names) if len(names) == 2 else f"an even number of {_list(names)}"
    return None


def _describe_rising(table: Table, literals: list[str]) -> str | None:
    """Words for a table that no literal can switch off by becoming true."""
    # An input that must be true joins the rest by "and"; one that is enough alone joins it by "or".
    for word, value in (("and", False), ("or", True)):
        deciding = [axis for axis in range(table.ndim) if np.all(table.take(int(value), axis) == value)]
        if not deciding:
            continue
        parts = [literals[axis] for axis in deciding]
        others = [literal for axis, literal in enumerate(literals) if axis not in deciding]
        if others:
            rest = tuple(int(not value) if axis in deciding else slice(None) for axis in range(table.ndim))
            inner = _describe_rising(table[rest], others)
            if inner is None:
                return None
            parts.append(f"({inner})")
        return f" {word} ".join(parts)
    count = _true_inputs(table)
    needed = count[table].min()
    if (table == (count >= needed)).all():
        return f"at least {needed} of {_list(literals)}"
    return _describe_alternatives(table, literals)


def _describe_alternatives(table: Table, literals: list[str]) -> str | None:
    """List the smallest groups of literals that are enough together."""
    smallest = table.copy()
    for axis in range(table.ndim):
        np.moveaxis(smallest, axis, 0)[1] &= ~table.take(0, axis)
    groups = np.argwhere(smallest)[::-1]
    if len(groups) > _MOST_ALTERNATIVES:
        return None
    return " or ".join(f"({' and '.join(literals[at] for at in np.flatnonzero(group))})" for group in groups)


def _list(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
