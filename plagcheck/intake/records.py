"""What intake is given, and what it gives back."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

GroupBy = Literal["auto", "file", "folder"]
Cause = Literal["password", "no_text", "needs_ocr", "unsupported", "damaged", "limit"]


@dataclass(frozen=True, slots=True)
class File:
    """Bytes on disk. The name is what the user called them, with any folders, and never a path."""

    name: str
    path: Path


@dataclass(frozen=True, slots=True)
class Student:
    name: str
    identifier: str = ""  # a platform's lasting id or an email address, where the export has one


@dataclass(frozen=True, slots=True)
class Author:
    """Who handed something in. Items with one key are one submission, in any later upload too."""

    key: str
    name: str  # not unique: namesakes differ in their key
    students: tuple[Student, ...] = ()
    tag: str = ""  # what tells namesakes apart: a platform's number, an email address or a folder
    aliases: tuple[str, ...] = ()  # keys this author had in any earlier upload that held fewer files
    is_guess: bool = False  # only a folder or file names say that these files are one student's


@dataclass(frozen=True, slots=True)
class Item:
    """One piece of work: a file, or an answer cut from a spreadsheet or receipt into a text file."""

    file: File
    author: Author
    question: str = ""
    submitted_at: datetime | None = None  # as the platform wrote it, which is often without a zone
    sheet: str = ""  # the name of the Sheet that it was cut from


@dataclass(frozen=True, slots=True)
class Columns:
    """Which columns of a spreadsheet, counted from 0, hold names and which hold answers."""

    names: tuple[int, ...]
    answers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    file: File
    headers: tuple[str, ...]
    columns: Columns


@dataclass(frozen=True, slots=True)
class Refusal:
    """A file that was not checked. The reason names the cause and the way out."""

    file: str
    cause: Cause
    reason: str


@dataclass(slots=True)
class Gathered:
    items: list[Item] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # how the layout was understood, where in doubt
    checksums: dict[Path, str] = field(default_factory=dict)  # SHA-256, of every item and sheet


@dataclass(frozen=True, slots=True)
class Caution:
    """Something about a file that was read which the teacher should know."""

    kind: Literal["hidden_text", "unread_pages"]
    message: str
    excerpt: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    page_starts: tuple[int, ...] = ()  # the offset in the text at which each page begins
    cautions: tuple[Caution, ...] = ()
    wants_ocr: bool = False  # some pages would be read if Tesseract were installed
