"""The experiment that a step opens, and the controls that it shows."""

from typing import Any

from app.constructions import build
from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.experiment.recipes import Recipe
from app.experiment.run import Run

# Each name that `view.hidden` accepts, with the panels that it lies in.
Controls = tuple[tuple[str, tuple[str, ...]], ...]

_SECONDS_TO_WATCH = 5
_ALWAYS_SHOWN = {"header", "legend", "figures", "undo"}
# These go by themselves once they are empty. The shape is set both in them and in the diagram.
_NEVER_HIDDEN = {"settings", "network"}


class _Built(Model):
    build: Recipe


def watchable_speed(epochs: int) -> float:
    return epochs / _SECONDS_TO_WATCH


def build_scene(written: Any) -> Experiment:
    """An experiment document, in which `build` may name a recipe for the other fields to change."""
    if not isinstance(written, dict):
        raise InputError("expected the fields of an experiment, such as data: {preset: circle}")
    fields = dict(written)
    if "build" in fields:
        built = build(_Built.model_validate({"build": fields.pop("build")}).build).model_dump(mode="json")
        for name, section in built.items():
            given = fields.get(name, section)
            fields[name] = section | given if isinstance(section, dict) and isinstance(given, dict) else given
    experiment = Experiment.model_validate(fields)
    Run(experiment)  # Some faults, such as an unknown preset, only show here.
    stop = experiment.training.stop_epoch
    if stop and experiment.view.speed == "auto":
        view = experiment.view.model_copy(update={"speed": watchable_speed(stop)})
        return experiment.model_copy(update={"view": view})
    return experiment


def hidden_controls(
    show: list[str] | None, hide: list[str], tab: str | None, controls: dict[str, tuple[str, ...]]
) -> list[str]:
    """Those in `hide`, and all but those in `show`, what is inside them, and the panels around them.

    The diagram is shown to be looked at, so its buttons for changing the network must be named apart.
    """
    if tab and f"tab.{tab}" not in controls:
        tabs = (name.removeprefix("tab.") for name in controls if name.startswith("tab."))
        raise InputError(f"tab: expected one of {', '.join(tabs)}")
    for field, names in [("show", show or []), ("hide", hide)]:
        for index, name in enumerate(names):
            if name not in controls:
                known = ", ".join(controls)
                raise InputError(f'{field}.{index}: no control is named "{name}". There are {known}')
    if show is None:
        return hide
    wanted = {*show, *_ALWAYS_SHOWN, *([f"tab.{tab}"] if tab else [])}
    kept = {*wanted, *_NEVER_HIDDEN, *(panel for name in wanted for panel in controls[name])}
    whole = wanted - {"diagram"}
    return [
        name
        for name, panels in controls.items()
        if name in hide or (name not in kept and whole.isdisjoint(panels))
    ]
