"""A second process for the part of a scan that needs scikit-learn.

Importing it would hold up the interpreter for a quarter of a large scan. There, it loads on another core
while the files are read.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

import similarity
from plagcheck.intake.children import reap, start_python

# It does one job and ends, as it does when its input closes: so it cannot outlive us.
# scipy.stats is a third of scikit-learn's import and no part of TF-IDF, so it loads only if it is used.
_CHILD = """
import gc, importlib, os, pickle, sys, types
gc.disable()
def load_stats(name):
    if sys.modules["scipy.stats"] is stand_in:
        del sys.modules["scipy.stats"]
    return getattr(importlib.import_module("scipy.stats"), name)
sys.modules["scipy.stats"] = stand_in = types.ModuleType("scipy.stats")
stand_in.__getattr__ = load_stats
sys.path.append(sys.argv[1])
import similarity.tfidf, sklearn.feature_extraction.text
pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
sys.stdout.buffer.flush()
os._exit(0)
"""


@contextmanager
def second_process() -> Iterator[similarity.Offload]:
    child = start_python(_CHILD)

    def offload(job: Callable[[], Any]) -> Any:
        assert child.stdin and child.stdout
        try:
            pickle.dump(job, child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            message = "The process that runs scikit-learn stopped. It may have run out of memory."
            raise click.ClickException(message) from error

    try:
        yield offload
    finally:
        reap(child)
