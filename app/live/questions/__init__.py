"""Each module is a question for `ask`, with `Params` and `answer(session, params) -> Work[Model]`."""

import pkgutil
from importlib import import_module
from typing import Any

from pydantic import BaseModel

from app.errors import InputError
from app.live.moment import Moment
from app.work import Work

NAMES = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def answer(name: str, moment: Moment, params: dict[str, Any]) -> Work[BaseModel]:
    if name not in NAMES:
        raise InputError(f"question: expected one of {', '.join(NAMES)}, got {name!r}")
    question = import_module(f"{__name__}.{name}")
    result: BaseModel = yield from question.answer(moment, question.Params.model_validate(params))
    return result
