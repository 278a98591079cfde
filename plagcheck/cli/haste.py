"""Interpreter settings for processes that scan."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

SWITCH_SECONDS = 0.0005  # or NumPy waits 5 ms after each call for the thread beside it
ALLOCATIONS_PER_COLLECTION = 20_000


@contextmanager
def haste() -> Iterator[None]:
    """For a process that does one scan and ends."""
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()  # nearly all that a scan makes is kept until its end
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(usual_interval)


def settle() -> None:
    """For a worker that has loaded its libraries, which the collector then need not go through again."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
