"""A typed formula in x. It is parsed into a tree of arithmetic and worked out here, never run as code."""

import ast
import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from app.arrays import Array
from app.errors import InputError

_CONSTANTS = {"pi": np.pi, "e": np.e}
_FUNCTIONS: dict[str, np.ufunc] = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "tanh": np.tanh,
    "exp": np.exp,
    "ln": np.log,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "floor": np.floor,
    "sign": np.sign,
    "min": np.minimum,
    "max": np.maximum,
}
_OPERATORS: dict[type[ast.AST], Callable[..., Array]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.UAdd: np.positive,
    ast.USub: np.negative,
}
_SIGNS = str.maketrans(
    {"^": "**", "²": "**2 ", "³": "**3 ", "π": "pi", "−": "-", "×": "*", "·": "*", "÷": "/"}
)
_VALUES = ("x", *_CONSTANTS)
_NAMES = "|".join(sorted([*_VALUES, *_FUNCTIONS], key=len, reverse=True))
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_TOKEN = re.compile(rf"{_NUMBER}|{_NAMES}|\*\*|[-+*/%(),]")
_NOT_ARITHMETIC = (
    "formula: this is not complete arithmetic. Check the brackets and signs, as in 0.5 + sin(2πx)/2"
)


def evaluate(formula: str, x: Array) -> Array:
    """The formula's value at each x, with NaN or infinity where it has none."""
    try:
        tree = ast.parse(_spelled_out(formula), mode="eval")
    except SyntaxError:
        raise InputError(_NOT_ARITHMETIC) from None
    with np.errstate(all="ignore"):
        return _value(tree.body, x)


def _spelled_out(formula: str) -> str:
    """In Python's notation, with the multiplications that people leave out, as in 2πx and x(1 - x)."""
    text = re.sub(r"^\s*(y|f\(x\))\s*=", "", formula.lower().translate(_SIGNS))
    for word in re.findall(r"[^\W\d]+|\S", re.sub(_NUMBER, " ", text)):
        if _TOKEN.sub("", word):
            known = ", ".join([*_VALUES, *_FUNCTIONS])
            raise InputError(f"formula: “{word}” is unknown. Use numbers, + - * / ^ % and {known}")
    tokens = _TOKEN.findall(text)
    parts = []
    for before, token in pairwise(["(", *tokens]):
        ends_a_value = before == ")" or before in _VALUES or _is_number(before)
        if ends_a_value and (token == "(" or token.isalpha()):
            parts.append("*")
        parts.append(token + ".0" if token.isdigit() else token)
    return " ".join(parts)


def _is_number(token: str) -> bool:
    return re.fullmatch(_NUMBER, token) is not None


def _value(node: ast.expr, x: Array) -> Array:
    match node:
        case ast.Name("x"):
            return x
        case ast.Name(name) if name in _CONSTANTS:
            return np.full_like(x, _CONSTANTS[name])
        case ast.Constant(float(number)):
            return np.full_like(x, number)
        case ast.UnaryOp(operator, operand):
            return _OPERATORS[type(operator)](_value(operand, x))
        case ast.BinOp(left, operator, right):
            return _OPERATORS[type(operator)](_value(left, x), _value(right, x))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            function = _FUNCTIONS[name]
            if len(arguments) != function.nin:
                expected = "one value" if function.nin == 1 else "two values"
                raise InputError(f"formula: {name} takes {expected}, got {len(arguments)}")
            result: Array = function(*(_value(argument, x) for argument in arguments))
            return result
    raise InputError(_NOT_ARITHMETIC)
