"""Running parsers in child processes, so that one that hangs or crashes costs only its own file."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from plagcheck.intake import reasons
from plagcheck.intake.limits import Limits
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import File

Job = Literal["text", "tables", "roster"]

_MOST_CHILDREN = 4
# Importing makes many objects and no garbage, so collecting is made rare first.
_START = (
    "import gc, sys; gc.set_threshold(20_000); sys.path.append(sys.argv[1]); "
    "from plagcheck.intake.child import main; main(sys.argv[2])"
)


class Children:
    """A few children, each started when first needed and kept for many files."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._threads = ThreadPoolExecutor(min(_cores(), _MOST_CHILDREN))
        self._lock = threading.Lock()
        self._by_thread: dict[int, subprocess.Popen[bytes]] = {}
        self._closed = False

    def __enter__(self) -> "Children":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for child in self._by_thread.values():
                child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._by_thread.values():
            reap(child)

    def submit(self, job: Job, file: File) -> Future[Any]:
        """The future gives the job's result as JSON carries it, or raises `Unreadable`."""
        return self._threads.submit(self._run, job, file)

    def _run(self, job: Job, file: File) -> Any:
        child = self._child()
        assert child.stdin and child.stdout
        with suppress(OSError):  # a child that has died is noticed by its silence
            child.stdin.write(json.dumps([job, file.name, str(file.path)]).encode() + b"\n")
            child.stdin.flush()
        line = child.stdout.readline()
        if line.startswith(b"{") and line.endswith(b"\n"):
            answer = json.loads(line)
            if "result" in answer:
                return answer["result"]
            raise Unreadable(answer["cause"], answer["reason"])
        with self._lock:
            reap(self._by_thread.pop(threading.get_ident()))
        if line.startswith(b"Timeout"):  # the last word of the child's own watchdog
            raise reasons.over_limit("read_seconds", self._limits)
        raise reasons.crashed(self._limits)

    def _child(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise RuntimeError("The readers have been stopped.")
            if (thread := threading.get_ident()) in self._by_thread:
                return self._by_thread[thread]
            child = self._by_thread[thread] = _start(self._limits)
        if not child.stdout or child.stdout.readline() != b"ready\n":
            raise RuntimeError("The process that reads documents could not start.")
        return child


def _cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(limits: Limits) -> subprocess.Popen[bytes]:
    return start_python(_START, json.dumps(asdict(limits)))


def start_python(code: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Run code with piped input and output. Its first argument is the folder that holds our packages."""
    # -P keeps the working folder, which may hold students' .py files, off the import path.
    command = [sys.executable, "-P", "-c", code, str(Path(__file__).parents[2]), *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def reap(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    with suppress(OSError), child:  # leaving closes the pipes and waits
        pass
