"""What a format's reader is given."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from plagcheck.intake.limits import Limits
from plagcheck.intake.text import decode


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    limits: Limits
    restart_clock: Callable[[], None]  # gives the reader its full time again, for another page of OCR

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self.data))
