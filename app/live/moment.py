"""What a question gets to see."""

from dataclasses import dataclass

from app.experiment.run import Mark, Measurement, Run


@dataclass(frozen=True)
class Moment:
    run: Run  # A copy of its own, which stays still while the live run trains on.
    timeline: list[Mark]  # Oldest first. After a rewind, some lie ahead of `run`.
    measurement: Measurement
