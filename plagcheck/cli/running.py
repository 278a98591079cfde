"""How the commands that run until stopped begin and end."""

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from plagcheck import scratch
from plagcheck.cli.haste import settle

HAND_BACK_SECONDS = 3


def on_stop_signal(handler: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: handler())


def interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def until_stopped() -> Iterator[Path]:
    """Gives the process's scratch folder, and ends the process without waiting for its threads."""
    with scratch.for_this_process() as folder, suppress(KeyboardInterrupt):
        on_stop_signal(interrupt)
        yield folder
    os._exit(0)


def prepare_worker(folder: Path, concurrency: int) -> int:
    """Give the number of threads or processes to start: one more, which takes no large job."""
    from plagcheck.services import worker

    worker.this.permits = [folder / f"large-job-{number}.lock" for number in range(concurrency)]
    return concurrency + 1


def load_engine() -> None:
    """Pay for importing scikit-learn now, not while a teacher waits."""
    import similarity

    try:
        similarity.scan({"first": "The first text.", "second": "The second text."})
    except Exception:  # each scan will then fail with a reason, where a teacher sees it
        logging.getLogger(__name__).exception("The engine could not be loaded.")
    settle()


def hand_back_jobs() -> None:
    """Let another worker start them at once. If the database is slow, their leases run out instead."""
    from plagcheck.services import jobs, worker

    thread = threading.Thread(target=jobs.hand_back, args=[worker.this.name], daemon=True)
    thread.start()
    thread.join(HAND_BACK_SECONDS)
