"""A genetic algorithm: no gradients, only selection, crossover and mutation, with the best kept."""

import numpy as np

from app.arrays import Array, Stream, random_stream
from app.nn.evaluation import Evaluator
from app.nn.examples import Examples
from app.nn.penalty import Penalty
from app.nn.recipe import Recipe
from app.nn.shape import Shape
from app.work import Work

_TOURNAMENT = 3
_MUTATED_SHARE = 0.3
# Each child's mutations are between 0.1 and 10 times the rate: some fine-tune, and some explore.
_MUTATION_DECADES = (-1, 1)


class Evolution:
    """`population` is [members, weights], the fittest first. `weights` always follows the fittest."""

    def __init__(
        self, shape: Shape, weights: Array, population: Array, recipe: Recipe, penalty: Penalty
    ) -> None:
        self._weights, self._population, self._recipe, self._penalty = weights, population, recipe, penalty
        self._neuron_of_weight = np.cumsum(shape.is_bias) - 1
        self._children = np.empty_like(population)
        self._evaluator = Evaluator(shape, self._children)

    def breed(self, examples: Examples, generation: int, first: bool) -> Work[None]:
        random = random_stream(self._recipe.seeds[0], Stream.EVOLUTION, generation)
        parents = np.broadcast_to(self._weights, self._population.shape) if first else self._population
        self._children[...] = self._mutate(self._cross(parents, random), random)
        self._children[0] = self._weights
        losses = yield from self._evaluator.loss(examples, self._recipe.loss)
        ranking = np.argsort(losses + self._penalty.value(self._children), kind="stable")
        self._population[...] = self._children[ranking]
        self._weights[...] = self._population[0]

    def _cross(self, parents: Array, random: np.random.Generator) -> Array:
        members = len(parents)
        # The population is ranked, so of a few members drawn at random the lowest number is the fittest.
        mothers, fathers = random.integers(members, size=(2, members, _TOURNAMENT)).min(axis=-1)
        # Whole neurons are inherited: half of one plane and half of another would be neither.
        from_mother = random.random((members, self._neuron_of_weight[-1] + 1)) < 0.5
        return np.asarray(
            np.where(from_mother[:, self._neuron_of_weight], parents[mothers], parents[fathers])
        )

    def _mutate(self, children: Array, random: np.random.Generator) -> Array:
        sizes = self._recipe.rate * 10 ** random.uniform(*_MUTATION_DECADES, (len(children), 1))
        mutated = (random.random(children.shape) < _MUTATED_SHARE) & self._recipe.free
        children += mutated * sizes * random.standard_normal(children.shape)
        return children
