"""What a scan finds. Offsets are half-open, in code points of the text as it was given."""

from dataclasses import dataclass, field
from typing import Literal

from .vectors import Vectors

Span = tuple[int, int]
Exclusion = Literal["handout", "quotation", "references", "common"]
WarningKind = Literal["disguise", "mostly_handout", "too_short", "mostly_quoted"]


@dataclass(slots=True)
class Side:
    """Where a passage lies in one work, and which of its words the other side lacks."""

    document: str
    start: int
    end: int
    words: int
    changed: list[Span]


@dataclass(slots=True)
class Passage:
    a: Side
    b: Side
    kind: Literal["verbatim", "reworded"]
    excluded: Exclusion | None = None  # why it is shown but left out of the score


@dataclass(slots=True)
class Pair:
    """What two works share. `a` is always a submission; `b` may be archive work or a source."""

    a: str
    b: str
    score: float
    cosine: float
    share_a: float
    share_b: float
    words: int  # in the passages that count
    terms: list[str]  # as written, by what each adds to the cosine
    term_weights: list[float]
    passages: list[Passage]


@dataclass(slots=True)
class Notice:
    """A reason not to take a submission's result at face value."""

    kind: WarningKind
    message: str
    document: str
    excerpt: str = ""


@dataclass(slots=True)
class Submission:
    name: str
    files: list[str]
    words: int
    highest_score: float = 0.0
    warnings: list[Notice] = field(default_factory=list)


@dataclass(slots=True)
class CommonPassage:
    text: str
    submissions: list[str]


@dataclass(slots=True)
class Region:
    """A stretch of one text that does not count as its author's own words."""

    start: int
    end: int
    kind: Exclusion


@dataclass(slots=True)
class Hit:
    """A sentence that a search found."""

    name: str
    start: int
    end: int
    score: float  # the cosine, or the distance where that was asked for
    matches: list[Span]  # the query's words in it


@dataclass(frozen=True, slots=True)
class Measures:
    cosine: float
    euclidean: float
    jaccard: float


@dataclass(slots=True)
class Report:
    submissions: list[Submission]
    pairs: list[Pair]  # flagged, strongest first
    unflagged: list[Pair]  # below the thresholds, down to the floor that was asked for
    own_work: list[Pair]  # a student and their own earlier work
    groups: list[list[str]]
    common_passages: list[CommonPassage]
    typical_words: int  # in passages that the median pair of this class shares
    vectors: Vectors = field(default_factory=Vectors.empty, compare=False, repr=False)
