"""Interpreter settings for a process that does one scan and ends."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def haste() -> Iterator[None]:
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)  # or NumPy waits 5 ms after each call for the thread beside it
    gc.disable()  # nearly all that a scan makes is kept until its end
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(usual_interval)
