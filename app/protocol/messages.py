"""What every message to the server has in common."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from app.experiment.fields import Count, Model

# A member is whoever has joined a room, as a student or as its teacher.
Role = Literal["anyone", "member", "student", "teacher"]


class Message(Model):
    role: ClassVar[Role]

    id: Count | None = Field(None, description="If given, exactly one `answer` or `error` carries it back.")


class Envelope(BaseModel):
    """As much of a message as it takes to pass it on."""

    type: str = Field(max_length=100)
    id: Count | None = None
