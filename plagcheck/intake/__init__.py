"""From uploaded bytes to named texts: `gather` finds who wrote what, and `read` gets the words out."""

from plagcheck.intake.archives import unpack
from plagcheck.intake.gathering import gather
from plagcheck.intake.limits import Limits
from plagcheck.intake.names import display_names, name_key
from plagcheck.intake.reading import READER_VERSION, ocr_available, read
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
