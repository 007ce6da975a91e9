"""What a question gets to see."""

from dataclasses import dataclass

from app.experiment.mark import Mark
from app.experiment.measurement import Measurement
from app.experiment.run import Run


@dataclass(frozen=True)
class Moment:
    run: Run  # A copy of its own, which stays still while the live run trains on.
    timeline: list[Mark]  # Oldest first. Some may lie ahead of `run`, or have another shape.
    measurement: Measurement
