"""The messages that drive a run. Anyone may send them, as each socket has a run of its own."""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from app.errors import InputError
from app.experiment import edits
from app.experiment.document import Experiment
from app.experiment.fields import Count, Model, Name
from app.protocol.messages import Message, Role

MOST_HISTORY_POINTS = 4000


class Command(Message):
    role: ClassVar[Role] = "anyone"


class PastErrors(Model):
    """The error curves so far, as `history` messages gave them."""

    iteration: list[Count] = Field([], max_length=MOST_HISTORY_POINTS)
    epoch: list[float] = Field([], max_length=MOST_HISTORY_POINTS)
    learn: list[float | None] = Field([], max_length=MOST_HISTORY_POINTS)
    test: list[float | None] = Field([], max_length=MOST_HISTORY_POINTS)
    shakes: list[float] = Field([], max_length=MOST_HISTORY_POINTS)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not len(self.iteration) == len(self.epoch) == len(self.learn) == len(self.test):
            raise InputError("history: iteration, epoch, learn and test must be of one length")
        return self


class Load(Command):
    """Replace the run, paused."""

    type: Literal["load"] = "load"
    experiment: Experiment = Experiment()
    history: PastErrors = PastErrors()


class Play(Command):
    """Train, or change the pace."""

    type: Literal["play"] = "play"
    epochs_per_second: Annotated[float, Field(ge=1e-6, le=1e9)] | Literal["auto"] | None = Field(
        "auto", description="Null is as fast as the fair share allows."
    )
    frames_per_second: float = Field(30, ge=0.1, description="At most 60 are sent.")


class Pause(Command):
    """Stop training."""

    type: Literal["pause"] = "pause"


class Step(Command):
    """Pause, and train for one epoch or one update."""

    type: Literal["step"] = "step"
    unit: Literal["epoch", "update"] = "epoch"


class TakeSnapshot(Command):
    """Ask for a `snapshot`."""

    type: Literal["snapshot"] = "snapshot"


class Rewind(Command):
    """Pause at the kept moment nearest to an iteration. Later ones stay until the run is changed."""

    type: Literal["rewind"] = "rewind"
    iteration: Count


class Ask(Command):
    """Put a question about the run as it is now."""

    type: Literal["ask"] = "ask"
    question: Name
    params: dict[str, Any] = {}


class Ack(Command):
    """Confirm the frames up to this number. From the first `ack` on, frames keep to the link's pace."""

    type: Literal["ack"] = "ack"
    frame: Count


class Ping(Command):
    """Does nothing. With an `id` it is answered at once, which shows that the socket is alive."""

    type: Literal["ping"] = "ping"


class ConfigureCommand(edits.Configure, Command):
    pass


class PointsCommand(edits.EditPoints, Command):
    pass


class WeightsCommand(edits.SetWeights, Command):
    pass


class NeuronCommand(edits.EditNeuron, Command):
    pass


class ResetCommand(edits.Reset, Command):
    pass


class RestoreCommand(edits.Restore, Command):
    pass


EditCommand = (
    ConfigureCommand | PointsCommand | WeightsCommand | NeuronCommand | ResetCommand | RestoreCommand
)
RunCommand = Load | Play | Pause | Step | TakeSnapshot | Rewind | Ask | EditCommand
RUN_COMMANDS: dict[str, type[RunCommand]] = {
    command.model_fields["type"].default: command for command in get_args(RunCommand)
}
