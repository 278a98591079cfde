"""What a format's reader is given."""

from collections.abc import Callable
from dataclasses import dataclass

from plagcheck.intake.limits import Limits


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    data: bytes
    limits: Limits
    restart_clock: Callable[[], None]  # gives the reader its full time again, for another page of OCR
