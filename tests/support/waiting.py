"""Waiting on a condition, so that no test depends on how busy the machine is."""

import time

PATIENCE = 60  # seconds


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.02)
    return value
