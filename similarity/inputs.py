"""What a scan is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Role = Literal["submission", "archive", "source"]
Offload = Callable[[Callable[[], Any]], Any]  # runs a job somewhere, and returns its result


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Its name is unique within its work, and passages refer to it by that name."""

    name: str
    text: str
    question: str = ""  # answers are compared only with answers to the same question


@dataclass(frozen=True, slots=True)
class Work:
    """One author's documents, which are never compared with each other.

    Archive works and sources are compared with submissions only. Two works that share an entry
    of `students` are by the same person, so what they share is listed apart and not flagged.
    """

    documents: tuple[Document, ...]
    role: Role = "submission"
    students: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Options:
    """A pair is flagged when its score or its cosine reaches its threshold."""

    score_threshold: float = 0.5
    cosine_threshold: float = 0.9
    ignore_quotations: bool = True
    ignore_references: bool = True


DEFAULTS = Options()
FLOOR = Options(score_threshold=0.2, cosine_threshold=0.8)  # lower still, honest pairs would swamp the list
