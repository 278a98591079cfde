"""Files to texts: plain UTF-8 right here, and everything else in a child process."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import Any

from plagcheck.intake import kinds, reasons
from plagcheck.intake.children import Children
from plagcheck.intake.disk import first_bytes
from plagcheck.intake.limits import Limits
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import Caution, File, Reading, Refusal
from plagcheck.intake.text import check_length, clean_name, storable, suffix

READER_VERSION = 1  # raise it when a reader's text changes, so that stored files are read again

_SMALL_FILE = 65_536
_LOOK_AHEAD = 64
_CONTROLS = bytes(byte for byte in (*range(32), 127) if byte not in b"\t\n\r\f")
_ALSO_UNSTORABLE = "\r\f\x85\u2028\u2029\ufffe\uffff"  # looking for these is far quicker than `storable`

_Outcome = Reading | Refusal | Future[Any]


def read(files: Sequence[File], *, limits: Limits | None = None) -> Iterator[Reading | Refusal]:
    """One result for each file, in order."""
    limits = limits or Limits()
    waiting: deque[tuple[File, _Outcome]] = deque()
    with Children(limits) as children:
        for file in files:
            waiting.append((file, _read_here(file, limits) or children.submit("text", file)))
            while waiting and (len(waiting) > _LOOK_AHEAD or _is_ready(waiting[0][1])):
                yield _result(*waiting.popleft())
        while waiting:
            yield _result(*waiting.popleft())


def _read_here(file: File, limits: Limits) -> Reading | Refusal | None:
    """None when the file needs a parser."""
    try:
        data = first_bytes(file.path, _SMALL_FILE)
        size = len(data) if len(data) < _SMALL_FILE else file.path.stat().st_size
        if size > limits.file_bytes:
            raise reasons.over_limit("file_bytes", limits)
        if size > len(data) or kinds.binary_kind(data) or len(data.translate(None, _CONTROLS)) < size:
            return None
        text = data.decode().removeprefix("\ufeff")
        if not text or text.isspace():
            raise reasons.no_text()
        if kinds.text_kind(text, file.name) != "text" or suffix(file.name) in kinds.BINARY_SUFFIXES:
            return None
        check_length(text, limits)
    except UnicodeDecodeError:
        return None
    except Unreadable as fault:
        return fault.of(clean_name(file.name))
    except OSError as error:
        return reasons.inaccessible(error).of(clean_name(file.name))
    return Reading(storable(text) if any(map(text.__contains__, _ALSO_UNSTORABLE)) else text)


def _is_ready(outcome: _Outcome) -> bool:
    return not isinstance(outcome, Future) or outcome.done()


def _result(file: File, outcome: _Outcome) -> Reading | Refusal:
    if not isinstance(outcome, Future):
        return outcome
    try:
        text, page_starts, cautions, wants_ocr = outcome.result()
    except Unreadable as fault:
        return fault.of(clean_name(file.name))
    return Reading(text, tuple(page_starts), tuple(Caution(*fields) for fields in cautions), wants_ocr)
