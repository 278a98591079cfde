"""From uploaded bytes to named texts: `gather` finds who wrote what, and `read` gets the words out."""

from importlib import import_module
from typing import TYPE_CHECKING

from plagcheck.intake.disk import ocr_available
from plagcheck.intake.limits import Limits
from plagcheck.intake.records import (
    Author,
    Cause,
    Caution,
    Columns,
    File,
    Gathered,
    GroupBy,
    Item,
    Reading,
    Refusal,
    Sheet,
    Student,
)

if TYPE_CHECKING:
    from plagcheck.intake.archives import unpack
    from plagcheck.intake.gathering import gather
    from plagcheck.intake.names import display_names, name_key
    from plagcheck.intake.reading import READER_VERSION, read
else:
    # Every child process that reads files imports this package too, and needs none of these.
    _MODULES = {
        "unpack": "archives",
        "gather": "gathering",
        "display_names": "names",
        "name_key": "names",
        "READER_VERSION": "reading",
        "read": "reading",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return value


__all__ = [
    "READER_VERSION",
    "Author",
    "Cause",
    "Caution",
    "Columns",
    "File",
    "Gathered",
    "GroupBy",
    "Item",
    "Limits",
    "Reading",
    "Refusal",
    "Sheet",
    "Student",
    "display_names",
    "gather",
    "name_key",
    "ocr_available",
    "read",
    "unpack",
]
