"""The reference step: a [2,2,1] network without biases, with round numbers to follow on paper."""

from app.constructions.gates import xor_table
from app.experiment.data import Rows
from app.experiment.document import Experiment
from app.experiment.network import Network
from app.experiment.training import Scoring, Training


def build_reference_step() -> Experiment:
    weights = [[[0, 0.45, -0.12], [0, 0.78, 0.13]], [[0, 1.5, -2.3]]]
    return Experiment(
        data=xor_table().model_copy(update={"learn": Rows(x=[[1, 0]], y=[1])}),
        network=Network(hidden=[2], activation="sigmoid", bias=False, weights=weights),
        training=Training(optimizer="sgd", learning_rate=0.7, momentum=0.3, batch_size=1, loss="mse"),
        scoring=Scoring(error="mse"),
    )
