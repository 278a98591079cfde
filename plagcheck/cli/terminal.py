"""Writing to a terminal. Rich is imported late, since a scan that prints JSON never needs it."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def console() -> "Console":
    """Stdout, where students' text is never taken for markup."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # a redirected Windows console lacks most letters
    return _console()


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def one_line(text: str, most: int | None = None) -> str:
    """Without line breaks, or controls that a terminal would obey."""
    line = _CONTROLS.sub("", " ".join(text.split()))
    return line if most is None or len(line) <= most else line[: most - 1] + "…"


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """A function that shows a stage and how much of it is done, when stderr is a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Finding files", total=None)
        yield lambda stage, done: bar.update(task, description=stage, total=1, completed=done)
