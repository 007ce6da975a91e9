"""What an operator sets. Each field is read from the variable `NEUROPLANE_<NAME>`."""

from functools import cache

from pydantic import Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEUROPLANE_", env_ignore_empty=True)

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


@cache
def settings() -> Settings:
    return Settings()
