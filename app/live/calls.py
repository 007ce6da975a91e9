"""The work behind `/api/train` and `/api/trace`."""

from time import perf_counter

from pydantic import Field

from app.experiment.document import Experiment
from app.experiment.fields import Count, Index, Model
from app.experiment.report import train_and_report
from app.experiment.results import Report, Trace
from app.experiment.trace import trace
from app.experiment.training import Until
from app.settings import settings
from app.work import Work


class TrainRequest(Model):
    experiment: Experiment = Experiment()
    epochs: Count = Field(100, description="How many more epochs to train. 0 only measures.")
    until: Until | None = None


class TraceRequest(Model):
    experiment: Experiment = Experiment()
    example: Index = Field(0, description="The learn row, from 0.")


def train(request: TrainRequest) -> Work[Report]:
    deadline = perf_counter() + settings().train_seconds
    return train_and_report(
        request.experiment, request.epochs, request.until, lambda: perf_counter() > deadline
    )


def trace_update(request: TraceRequest) -> Work[Trace]:
    yield
    return trace(request.experiment, request.example)
