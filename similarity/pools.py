"""Sorts documents into the pools within which they are compared: one for each question."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Ints
from .grouping import groups
from .inputs import Document, Work


@dataclass(slots=True)
class Entry:
    """A document, and whose it is."""

    name: str  # of its work
    work: Work
    document: Document
    author: int  # the same for one student's works; negative for archive works and sources


class Headers:
    """Tells which questions may be one question under two headers, as in the spreadsheets of two periods.

    Two questions differ for certain when most who answered the one answered the other too. A plain file
    may answer any question.
    """

    def __init__(self, works: Iterable[Sequence[Document]]) -> None:
        answered = [set(map(question_of, work)) for work in works]
        self.asked = {question: number for number, question in enumerate(set[str]().union(*answered))}
        self._size = len(self.asked) + 1  # the last number is for any question that was not asked
        self._settled: Ints = np.arange(len(self.asked)) * (self._size + 1)  # each question with itself
        if len(self.asked) > 1:
            self._settled = np.union1d(self._settled, self._answered_together(answered))
        self.are_in_doubt = len(self._settled) < len(self.asked) ** 2

    def _answered_together(self, answered: Sequence[set[str]]) -> Ints:
        from scipy.sparse import csr_array  # slow to import, and most sets have one question

        cells = [(row, self.asked[question]) for row, own in enumerate(answered) for question in own - {""}]
        table = csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))
        both = (table.T @ table).tocoo()
        counts = both.diagonal()
        mostly = 2 * both.data > np.minimum(counts[both.row], counts[both.col])
        keys: Ints = both.row[mostly].astype(np.int64) * self._size + both.col[mostly]
        return keys

    def numbers(self, documents: Iterable[Document]) -> Ints:
        return np.array([self.asked.get(question_of(one), len(self.asked)) for one in documents], np.int64)

    def may_be_one(self, a: Ints, b: Ints) -> Bools:
        """For pairs of `numbers`; false where the two are the same."""
        return ~np.isin(a * self._size + b, self._settled)


@dataclass(frozen=True, slots=True)
class Pool:
    """Submissions come first, with each author's documents together, in an order set by content alone."""

    entries: list[Entry]
    across: Headers | None = None  # given to the one pool that compares answers under different headers


def question_of(document: Document) -> str:
    return document.question.casefold()


def pools(works: Mapping[str, Work]) -> list[Pool]:
    entries = _entries(works)
    headers = Headers(work.documents for work in works.values() if work.role == "submission")
    if "" in headers.asked and len(headers.asked) <= 2:  # a file beside the answers to one question is one
        return [Pool(entries)]
    questions: dict[str, list[Entry]] = {question: [] for question in sorted(headers.asked)}
    for entry in entries:
        asked = question_of(entry.document)
        if not asked and entry.author < 0:  # a source or an archived file may answer any question
            for its_entries in questions.values():
                its_entries.append(entry)
        elif asked in questions:
            questions[asked].append(entry)
    found = [Pool(its_entries) for its_entries in questions.values()]
    headed = [entry for entry in entries if entry.author >= 0 or entry.document.question]
    if found and (headers.are_in_doubt or any(question_of(e.document) not in questions for e in headed)):
        found.append(Pool(headed, headers))
    return found


def rivals(ours: Sequence[Document], theirs: Sequence[Document]) -> dict[Document, list[Document]]:
    """For each of one work's documents, those of another that a scan of the two would compare it with."""
    headers = Headers([ours, theirs])
    a, b = headers.numbers(ours)[:, None], headers.numbers(theirs)
    rows = (a == b) | headers.may_be_one(a, b)
    return {
        one: [theirs[n] for n in np.flatnonzero(row).tolist()] for one, row in zip(ours, rows, strict=True)
    }


def _entries(works: Mapping[str, Work]) -> list[Entry]:
    def content(name: str) -> tuple[str, str]:
        documents = works[name].documents
        if len(documents) == 1:
            return documents[0].text, name
        return "\0".join(sorted(document.text for document in documents)), name

    submissions = sorted((name for name in works if works[name].role == "submission"), key=content)
    others = sorted(
        works.keys() - submissions, key=lambda name: (works[name].role != "source", content(name))
    )
    authors = _authors(submissions, works) | _earlier_authors(others, works)
    return [
        Entry(name, works[name], document, authors[name])
        for name in [
            *sorted(submissions, key=authors.__getitem__),
            *sorted(others, key=lambda n: -authors[n]),
        ]
        for document in sorted(works[name].documents, key=lambda document: (document.text, document.name))
    ]


def _authors(names: Sequence[str], works: Mapping[str, Work]) -> dict[str, int]:
    """Submissions that share a student have one author."""
    numbers = {name: number for number, name in enumerate(names)}
    first: dict[str, str] = {}
    links = [(first.setdefault(s, name), name) for name in names for s in works[name].students]
    for group in groups(links):
        numbers |= dict.fromkeys(group, min(numbers[name] for name in group))
    return numbers


def _earlier_authors(names: Sequence[str], works: Mapping[str, Work]) -> dict[str, int]:
    """One student stands for a group. Over the years, changing partners would link a whole class."""
    first: dict[str | int, int] = {}
    return {
        name: first.setdefault(min(works[name].students, default=number), -1 - number)
        for number, name in enumerate(names)
    }
