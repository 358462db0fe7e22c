"""Waiting on a condition instead of a clock."""

import time


def wait_until(condition, what="the condition", timeout=120, interval=0.1):
    """Returns the first true value of `condition()`, or fails the test."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {timeout} s for {what}")
        time.sleep(interval)
    return value
