"""All that an experiment's settings fix, in the trainer's terms: everything but the weights and progress."""

from functools import cached_property

import numpy as np

from app.arrays import Array, Stream, random_stream, spread_sample
from app.data.split import split_rows
from app.errors import InputError, check_limit
from app.experiment.dataset import Dataset, Part
from app.experiment.document import Experiment
from app.experiment.fields import Weights
from app.experiment.inputs import compute_inputs, describe_inputs
from app.nn.activations import class_targets
from app.nn.examples import Examples
from app.nn.losses import CrossEntropy, make_loss
from app.nn.measures import Judge
from app.nn.recipe import Recipe
from app.nn.shape import Shape
from app.nn.starts import Start
from app.nn.usefulness import NeuronFacts
from app.settings import settings

# Starting weights and surgery look at this many learn rows at most.
_SAMPLE_ROWS = 512
# A population is saved with the experiment, so it has to fit into a message.
_POPULATION_FACTOR = 10


class Problem:
    """Raises `InputError` for settings that do not fit together."""

    def __init__(self, experiment: Experiment, dataset: Dataset) -> None:
        self.experiment, self.dataset = experiment, dataset
        network, training, classes = experiment.network, experiment.training, dataset.classes
        self.inputs = describe_inputs(dataset.data, network)
        self.shape = Shape(
            (len(self.inputs), *network.hidden, classes if classes > 2 else 1),
            (*network.activations, _output(network.output, classes)),
            frozenset(network.muted),
        )
        self._check()
        loss = make_loss(training.loss, self.shape.output, classification=bool(classes))
        scoring = experiment.scoring
        self.judge = Judge(
            scoring.error, loss, classes, scoring.refusal, 1 if classes else dataset.target_unit
        )
        self.all_learn, self.test = self._examples(dataset.learn), self._examples(dataset.test)
        self.learn, self.validation = self.all_learn, self.all_learn[:0]
        if training.early_stopping:
            share, seed = training.validation_share, dataset.data.seed
            kept, aside = split_rows(dataset.learn.y, share, seed, bool(classes), Stream.VALIDATION)
            self.learn, self.validation = self.all_learn[np.sort(kept)], self.all_learn[aside]
        if isinstance(loss, CrossEntropy) and not classes:
            self._check_probabilities()

    @cached_property
    def recipe(self) -> Recipe:
        network, training = self.experiment.network, self.experiment.training
        free = np.ones(self.shape.weight_count, dtype=bool) if network.bias else ~self.shape.is_bias
        for layer, neuron in network.frozen:
            begin, width = self.shape.offsets[layer], 1 + self.shape.sizes[layer]
            free[begin + neuron * width :][:width] = False
        return Recipe(
            optimizer=training.optimizer,
            loss=self.judge.loss,
            batch_size=training.batch_size,
            shuffle=training.shuffle,
            population=training.population,
            seeds=(self.experiment.seed,),
            rate=np.array(training.learning_rate),
            momentum=np.array(training.momentum),
            l1=np.array(training.l1),
            l2=np.array(training.l2),
            free=free,
        )

    @cached_property
    def neuron_facts(self) -> NeuronFacts:
        values, data = self.learn.inputs[:, 1:], self.dataset.data
        box = np.array([[0.0], [1.0]]).repeat(len(self.inputs), axis=1)
        if not data.scale and len(values):
            box = np.array([values.min(axis=0), values.max(axis=0)])
        return NeuronFacts(self.shape, box)

    @cached_property
    def sample(self) -> Array:
        """Inputs from where the data lies, or from all over the plot while there is hardly any."""
        rows = self.learn.inputs[spread_sample(len(self.learn), _SAMPLE_ROWS)]
        if len(rows) > 2:
            return rows
        low, high = np.array(self.dataset.data.bounds)[: self.dataset.data.width].T
        shares = random_stream(0, Stream.START).uniform(0.1, 0.9, (64, len(low)))
        return compute_inputs(self.inputs, shares if self.dataset.data.scale else low + shares * (high - low))

    def start(self, stream: Stream, *counters: int, method: str | None = None) -> Start:
        network, random = self.experiment.network, random_stream(self.experiment.seed, stream, *counters)
        if method:
            return Start(method, network.bias, None, random)
        return Start(network.init, network.bias, network.init_bias, random)

    def fresh_weights(self) -> Array:
        return self.start(Stream.START).network(self.shape, self.sample)

    def misfit(self, weights: Weights) -> str | None:
        """Why these weights cannot be this network's, as the rest of a message after the field's name."""
        sizes = self.shape.sizes
        if len(weights) != len(sizes) - 1:
            return f": the network {list(sizes)} has {len(sizes) - 1} layers of weights, got {len(weights)}"
        for at, layer in enumerate(weights):
            if len(layer) != sizes[at + 1]:
                return f".{at}: expected {sizes[at + 1]} neurons, got {len(layer)}"
            for neuron, values in enumerate(layer):
                if len(values) != 1 + sizes[at]:
                    return (
                        f".{at}.{neuron}: expected a bias and {sizes[at]} weights, got {len(values)} numbers"
                    )
                if values[0] and not self.experiment.network.bias:
                    return f".{at}.{neuron}: the bias must be 0 while biases are switched off"
        return None

    def _examples(self, part: Part) -> Examples:
        targets = part.y[:, None]
        if classes := self.dataset.classes:
            no, yes = class_targets(self.shape.output)
            targets = np.where(targets == (np.arange(classes) if classes > 2 else 1), yes, no)
        return Examples(compute_inputs(self.inputs, part.x), targets)

    def _check(self) -> None:
        network, training, sizes = self.experiment.network, self.experiment.training, self.shape.sizes
        weights, limit = self.shape.weight_count, settings().max_weights
        check_limit("network.hidden", weights, limit, "weights")
        if training.optimizer == "genetic":
            members = training.population * weights
            check_limit("training.population", members, _POPULATION_FACTOR * limit, "weights in all members")
        if training.optimizer == "perceptron" and network.hidden:
            raise InputError(
                "training.optimizer: the perceptron rule cannot tell a hidden neuron what it did wrong. "
                "Remove the hidden layers first"
            )
        if training.optimizer == "perceptron" and not self.dataset.classes:
            raise InputError("training.optimizer: the perceptron rule learns yes or no, so it needs classes")
        for field, neurons, layers in (
            ("muted", network.muted, sizes[1:-1]),
            ("frozen", network.frozen, sizes[1:]),
        ):
            for layer, neuron in neurons:
                if layer >= len(layers) or neuron >= layers[layer]:
                    raise InputError(f"network.{field}: neuron {neuron} of layer {layer} cannot be {field}")

    def _check_probabilities(self) -> None:
        no, yes = class_targets(self.shape.output)
        if ((self.all_learn.targets < no) | (self.all_learn.targets > yes)).any():
            raise InputError(
                f"training.loss: {self.experiment.training.loss} reads targets as probabilities, and "
                f"some lie outside {no:g} to {yes:g} after scaling. Choose another loss"
            )


def _output(name: str, classes: int) -> str:
    if name == "softmax" and not classes:
        raise InputError("network.output: softmax shares out among classes, so it cannot predict a number")
    if name == "auto":
        return "sigmoid" if classes else "linear"
    return "sigmoid" if name == "softmax" and classes == 2 else name
