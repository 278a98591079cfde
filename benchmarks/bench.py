"""What every benchmark needs: texts, a scratch folder, and ways to time and to report."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from benchmarks import texts
from tests.server import PLAGCHECK

# A child's peak memory starts from its parent's, so a small Python stands between us and the command.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0

    def __str__(self) -> str:
        time = f"{self.seconds:.2f} s" if self.seconds >= 0.1 else f"{self.seconds * 1000:.1f} ms"
        return f"{time}, {self.megabytes:.0f} MB" if self.megabytes else time


@dataclass(frozen=True)
class Bench:
    corpus: list[str]
    scratch: Path
    runs: int
    handouts: Path | None = None

    def essays(self, count: int) -> dict[str, str]:
        """The corpus's essays, then generated ones if there are too few."""
        more = texts.generate(self.corpus, count - len(self.corpus)) if count > len(self.corpus) else []
        return texts.named([*self.corpus[:count], *more])

    def folder(self, name: str, written: dict[str, str]) -> Path:
        (folder := self.scratch / name).mkdir()
        for student, text in written.items():
            (folder / f"{student}.txt").write_text(text, encoding="utf-8")
        return folder

    def median(self, measure: Callable[[], Cost]) -> Cost:
        return self.in_turns(measure)[0]

    def in_turns(self, *measures: Callable[[], Cost]) -> list[Cost]:
        """The median of each. Taking turns spreads a machine's slow spells over all of them."""
        rounds = [[astuple(measure()) for measure in measures] for _ in range(self.runs)]
        return [Cost(*medians) for medians in np.median(rounds, axis=0)]

    def call(self, work: Callable[[], object]) -> Cost:
        return self.median(lambda: timed(work))

    def command(self, *arguments: str | Path, folder: Path | None = None) -> Cost:
        return self.median(lambda: process(*arguments, folder=folder))

    def scan(self, *arguments: str | Path) -> Cost:
        return self.command(PLAGCHECK, "scan", "--json", *arguments)


def timed(work: Callable[[], object]) -> Cost:
    started = time.perf_counter()
    work()
    return Cost(time.perf_counter() - started)


def process(*arguments: str | Path, folder: Path | None = None) -> Cost:
    """Wall time of a whole process, and the peak memory of its largest part."""
    said = subprocess.check_output([sys.executable, "-c", MEASURE, *map(os.fspath, arguments)], cwd=folder)
    return Cost(*map(float, said.split()))


def show(what: str, cost: Cost, beside: str, base: Cost) -> None:
    print(f"  {what}: {cost} | {beside}: {base} | ratio {cost.seconds / base.seconds:.2f}", flush=True)
