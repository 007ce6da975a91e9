"""What `POST /api/build` takes and gives. It is kept apart so that a worker need not import the web layer."""

from app.constructions import build
from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.experiment.recipes import Recipe
from app.work import Work


class BuildRequest(Model):
    recipe: Recipe


class Built(Model):
    experiment: Experiment


def fulfil(request: BuildRequest) -> Work[Built]:
    yield
    return Built(experiment=build(request.recipe))
