"""The detection engine: texts in, findings out. It uses no disk, network or database.

Importing it does not import scikit-learn or SciPy; the functions that need them do so on first use.
"""

from .archive import Index, archive_candidates
from .classic import measures, pairwise_measures
from .exclusions import regions
from .explanation import explain
from .grouping import groups
from .highlight import find_terms, segments
from .inputs import FLOOR, Document, Offload, Options, Role, Work
from .packing import VERSION
from .pipeline import compare, scan
from .pools import rivals
from .results import (
    CommonPassage,
    Exclusion,
    Hit,
    Measures,
    Notice,
    Pair,
    Passage,
    Region,
    Report,
    Side,
    Span,
    Submission,
    WarningKind,
)
from .searching import Sentences, search
from .vectors import Vectors

__all__ = [
    "FLOOR",
    "VERSION",
    "CommonPassage",
    "Document",
    "Exclusion",
    "Hit",
    "Index",
    "Measures",
    "Notice",
    "Offload",
    "Options",
    "Pair",
    "Passage",
    "Region",
    "Report",
    "Role",
    "Sentences",
    "Side",
    "Span",
    "Submission",
    "Vectors",
    "WarningKind",
    "Work",
    "archive_candidates",
    "compare",
    "explain",
    "find_terms",
    "groups",
    "measures",
    "pairwise_measures",
    "regions",
    "rivals",
    "scan",
    "search",
    "segments",
]
