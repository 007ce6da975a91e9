"""What an operator sets. Each field is read from the variable `NEUROPLANE_<NAME>`."""

from functools import cache
from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEUROPLANE_", env_ignore_empty=True)

    host: str = Field("127.0.0.1", description="The address to listen on, unless `--host` gives one.")
    port: int = Field(8000, ge=0, le=65535, description="The port, unless `--port` gives one.")
    data_dir: Path = Field(Path("~/.neuroplane"), description="The folder in which rooms are kept.")
    redis_url: str | None = Field(
        None, description="Keep rooms in this Redis or Valkey, which replicas share."
    )
    public_url: str | None = Field(
        None, pattern=r"^https?://[^/]", description="The address in share links and invitations to rooms."
    )
    allowed_origins: str = Field(
        "", description="Other sites whose pages may open sockets and post, separated by commas."
    )
    lessons_dir: Path | None = Field(
        None, description="Lesson files to offer beside the course. By default, `lessons` in the data folder."
    )
    room_password: SecretStr | None = Field(None, description="If set, it takes this to open a room.")
    workers: PositiveInt | None = Field(None, description="Trainer processes. By default, one for each core.")

    max_hidden_layers: PositiveInt = Field(10, description="Hidden layers in a network.")
    max_layer_neurons: PositiveInt = Field(256, description="Neurons in one layer.")
    max_weights: PositiveInt = Field(50_000, description="Weights in a network, biases included.")
    max_rows: PositiveInt = Field(50_000, description="Learn and test rows together.")
    max_inputs: PositiveInt = Field(256, description="Input columns.")
    max_cells: PositiveInt = Field(1_000_000, description="Rows times input columns.")
    max_classes: PositiveInt = Field(12, description="Classes.")
    max_bytes: PositiveInt = Field(
        32 * 2**20, description="Size of a request, a message, or an unpacked link, file or workbook."
    )
    train_seconds: PositiveFloat = Field(30, description="Duration of one HTTP training call.")
    max_compared_runs: PositiveInt = Field(
        256, description="Networks in one comparison, or shapes in one search."
    )
    compare_seconds: PositiveFloat = Field(600, description="Duration of one comparison or search.")
    max_connections: PositiveInt = Field(2000, description="Open sockets, from one address or from many.")
    max_messages_per_second: PositiveInt = Field(
        300, description="Messages on one socket. Two seconds' worth may come at once."
    )
    max_large_runs: PositiveInt = Field(8, description="Live runs whose experiment is over 1 MB of JSON.")
    max_timeline_bytes: PositiveInt = Field(4 * 2**20, description="Memory for one run's timeline.")
    max_jobs: PositiveInt = Field(128, description="Training calls, comparisons and imports under way.")
    isolated_bytes: PositiveInt = Field(2**30, description="Memory for reading one table.")
    isolated_seconds: PositiveFloat = Field(30, description="Time for reading one table.")
    stall_seconds: PositiveFloat = Field(
        30, description="How long a client may leave its messages unread, or its frames unacknowledged."
    )
    max_link_length: PositiveInt = Field(32_000, description="Characters in the longest share link offered.")
    max_rooms: PositiveInt = Field(1000, description="Rooms.")
    rooms_per_hour: PositiveInt = Field(100, description="New rooms from one address in an hour.")
    room_days: PositiveFloat = Field(180, description="Days for which a room is kept.")
    max_room_people: PositiveInt = Field(600, description="People in a room.")
    max_room_document_bytes: PositiveInt = Field(
        2 * 2**20, description="Size of one hand-out, hand-in or challenge."
    )

    @field_validator("data_dir", "lessons_dir")
    @classmethod
    def _expand_home(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser()

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        if url:
            from redis.connection import parse_url  # Late, since most servers do without it.

            parse_url(url)  # type: ignore[no-untyped-call]
        return url


@cache
def settings() -> Settings:
    return Settings()
