"""What can go wrong apart from bad input, and what users are told."""

import logging

from pydantic import ValidationError

from app.errors import InputError, explain

log = logging.getLogger("neuroplane")

OUR_FAULT = "the server could not do that, through a fault of its own, which it has logged"


class BusyError(InputError):
    """The server is at one of its limits. The same request may succeed later."""


class WorkerError(RuntimeError):
    """A worker failed in a way that is no fault of the input."""


class WorkerLostError(WorkerError):
    """A worker's process ended."""


def describe(error: Exception) -> str:
    """The cause for a user. A fault of ours goes to the log, and its details stay there."""
    if isinstance(error, InputError | ValidationError):
        return explain(error)
    log.error("Unexpected fault", exc_info=error)
    return OUR_FAULT
