"""The playground's markup follows the settings' declarations."""

import pytest

from app.experiment.training import Scoring, Training, Until
from app.web.controls import describe_setting
from app.web.hideable import hideable


@pytest.mark.parametrize(
    ("name", "kind", "optional"),
    [
        ("network.bias", "switch", False),
        ("network.activation", "choice", False),
        ("training.learning_rate", "number", False),
        ("training.until.test_miss", "number", True),
        ("training.stop_epoch", "whole", True),
        ("seed", "whole", False),
    ],
)
def test_a_control_suits_its_setting(name, kind, optional):
    setting = describe_setting(name)
    assert (setting.kind, setting.optional) == (kind, optional)


def test_every_training_and_scoring_setting_has_a_control():
    sections = {"training": Training, "training.until": Until, "scoring": Scoring}
    names = {f"{section}.{name}" for section, model in sections.items() for name in model.model_fields}
    assert names - hideable().keys() == {"training.until"}


def test_whatever_can_be_hidden_has_a_label_and_knows_its_panels():
    assert [name for name, control in hideable().items() if not control.label] == []
    assert hideable()["data.noise"].parents == ("settings", "data")
