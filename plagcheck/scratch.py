"""Temporary folders in the data folder. They hold student work, so none may outlive its process.

Each has a lock file beside it, which the system releases however the process ends.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

PREFIX = "in-use-"

open_here: dict[Path, BaseFileLock] = {}


def lock_of(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), thread_local=False)


@contextmanager
def folder() -> Iterator[Path]:
    path: Path = settings.SCRATCH_DIR / f"{PREFIX}{uuid4().hex}"
    lock = lock_of(path)
    lock.acquire()
    open_here[path] = lock
    try:
        path.mkdir()
        yield path
    finally:
        del open_here[path]
        remove(path, lock)


@contextmanager
def for_this_process() -> Iterator[Path]:
    """Make every library's temporary files, and those of child processes, go to one such folder."""
    sweep()
    with folder() as path:
        tempfile.tempdir = os.environ["TMPDIR"] = str(path)
        yield path
        for unfinished, lock in open_here.copy().items():  # of threads that will end with the process
            remove(unfinished, lock)


def remove(path: Path, lock: BaseFileLock) -> None:
    shutil.rmtree(path, ignore_errors=True)
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def sweep() -> None:
    """Remove the folders of processes that were killed."""
    for path in settings.SCRATCH_DIR.glob(f"{PREFIX}*"):
        if path.is_dir():
            lock = lock_of(path)
            with suppress(Timeout, OSError):
                lock.acquire(blocking=False)
                remove(path, lock)
