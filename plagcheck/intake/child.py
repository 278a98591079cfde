"""The child process: one request a line on stdin, one answer a line on stdout."""

import faulthandler
import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from plagcheck.intake import formats, reasons
from plagcheck.intake.formats.source import Source
from plagcheck.intake.limits import Limits
from plagcheck.intake.reasons import Unreadable


def main(limits_json: str) -> None:
    limits = Limits(**json.loads(limits_json))
    answers = os.fdopen(os.dup(1), "wb")
    questions = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):  # libraries must not touch the pipes
        os.dup2(nothing, standard)
    for stop in (signal.SIGINT, signal.SIGTERM):  # dying of the server's shutdown would blame the file
        signal.signal(stop, signal.SIG_IGN)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(questions, requests), daemon=True).start()

    def restart_clock() -> None:
        # This watchdog is a thread in C: it ends the process even while a parser holds the GIL.
        faulthandler.dump_traceback_later(limits.read_seconds, file=answers, exit=True)

    _cap_memory(limits.read_bytes)
    line = b"ready"
    while True:
        answers.write(line + b"\n")
        answers.flush()
        job, name, path = json.loads(requests.get())
        restart_clock()
        line = json.dumps(_answer(job, name, Path(path), limits, restart_clock)).encode()
        faulthandler.cancel_dump_traceback_later()


def _answer(job: str, name: str, path: Path, limits: Limits, restart_clock: Callable[[], None]) -> object:
    try:
        return {"result": _run(job, Source(name, path.read_bytes(), limits, restart_clock))}
    except Unreadable as refused:
        fault = Unreadable(refused.cause, refused.reason)  # without the traceback, and the memory it holds
    except MemoryError:
        fault = reasons.over_limit("read_bytes", limits)
    except Exception:  # each library has its own ways to fail on a broken file
        fault = reasons.damaged()
    return {"cause": fault.cause, "reason": fault.reason}


def _run(job: str, source: Source) -> object:
    if job == "text":
        reading = formats.read_document(source)
        return [reading.text, reading.page_starts, [*map(astuple, reading.cautions)], reading.wants_ocr]
    from plagcheck.intake.formats import roster, tables

    return tables.worksheets(source) if job == "tables" else roster.submitters(source)


def _listen(questions: Iterable[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends, and then so do we."""
    for line in questions:
        requests.put(line)
    os._exit(0)


def _cap_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS may refuse, and a lower cap may be set already
            resource.setrlimit(resource.RLIMIT_AS, (size, size))
