"""The state of one `gather`, which each platform and layout adds to."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from plagcheck.intake.archives import Entry
from plagcheck.intake.children import Children
from plagcheck.intake.disk import new_path
from plagcheck.intake.limits import Limits
from plagcheck.intake.records import Author, File, Gathered, Item, Student

_MANY_COPIES = 3
_STARTS_AS_HTML = re.compile(r"\s*<(?:p|div|h[1-6]|span|[uo]l)\b[^<>]*>", re.IGNORECASE)


@dataclass(slots=True)
class Sorting:
    gathered: Gathered
    scratch: Path
    limits: Limits
    children: Children
    copies: Counter[str]  # how many of the upload's files have each checksum
    _keys_given: dict[str, int] = field(default_factory=dict)

    def add(self, entry: Entry, name: str, author: Author, submitted_at: datetime | None = None) -> None:
        self.gathered.items.append(Item(File(name, entry.file.path), author, submitted_at=submitted_at))

    def typed_file(self, label: str, text: str, *, is_html: bool = False) -> File:
        """A file for something that a student typed into a web form."""
        path = new_path(self.scratch)
        # The byte order mark keeps an answer that begins "%PDF-" from being taken for a PDF.
        path.write_bytes(data := text.encode("utf-8-sig", errors="replace"))
        self.gathered.checksums[path] = hashlib.sha256(data).hexdigest()
        return File(f"{label}.{'html' if is_html or _STARTS_AS_HTML.match(text) else 'txt'}", path)

    def key(self, name: str, content: str) -> str:
        """A key for an author who has no id.

        A name alone would join namesakes from separate uploads, so the content is part of the key.
        The same name and content twice in one upload is two students, and the finding.
        """
        key = hashlib.sha256(f"{name}\0{content}".encode()).hexdigest()[:32]
        count = self._keys_given[key] = self._keys_given.get(key, 0) + 1
        return key if count == 1 else f"{key}-{count}"

    def author(self, name: str, entries: list[Entry], *, person: str, tag: str = "") -> Author:
        """An author who has no id: the first of their files gives the key, and the others its aliases."""
        # A cover sheet that everyone hands in says nothing about who this is.
        own = [entry for entry in entries if self.copies[entry.checksum] < _MANY_COPIES]
        ordered = sorted(own or entries, key=lambda entry: entry.inner_name)
        key, *aliases = (self.key(entry.inner_name, entry.checksum) for entry in ordered)
        return Author(key, name, (Student(person),) if person else (), tag, tuple(aliases), is_guess=True)
