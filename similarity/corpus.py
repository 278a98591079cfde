"""The documents that are compared with each other, with all that is known of them before any pair is."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .arrays import Bools, Ints, sums
from .exclusions import find_exclusions
from .grouping import groups
from .inputs import Document, Options, Work
from .words import Words, read_words

MIN_WORDS = 30  # outside the handouts; honest answers shorter than this are often the same


@dataclass(slots=True)
class Entry:
    """A document, and whose it is."""

    name: str  # of its work
    work: Work
    document: Document
    author: int  # the same for works that share a student; negative for archive works and sources
    question: str  # in lower case
    form: str  # the same for questions that were put to the same students


def by_question(works: Mapping[str, Work]) -> list[list[Entry]]:
    """The documents to compare for each question, in an order that depends on their content alone.

    Submissions come first, with each author's documents together. Where students had different forms,
    such as two spreadsheets with other headers, or a spreadsheet and a loose file, nothing says which
    questions match. Then all documents are in one list, and `Corpus.comparable` parts those of one form.
    """

    def content(name: str) -> tuple[str, str]:
        documents = works[name].documents
        if len(documents) == 1:
            return documents[0].text, name
        return "\0".join(sorted(document.text for document in documents)), name

    submissions = sorted((name for name in works if works[name].role == "submission"), key=content)
    others = sorted(
        works.keys() - submissions, key=lambda name: (works[name].role != "source", content(name))
    )
    authors = _authors(submissions, works) | {name: -1 - n for name, n in _authors(others, works).items()}
    questions: dict[str, list[Entry]] = {}
    forms = _forms(works[name].documents for name in submissions)
    is_pooled = len(set(forms.values())) > 1
    for name in sorted(submissions, key=authors.__getitem__) + sorted(
        others, key=lambda name: -authors[name]
    ):
        for document in sorted(works[name].documents, key=lambda document: (document.text, document.name)):
            asked = document.question.casefold()
            entry = Entry(name, works[name], document, authors[name], asked, forms.get(asked, asked))
            if entry.author >= 0:
                questions.setdefault("" if is_pooled else asked, []).append(entry)
                continue
            for question, entries in questions.items():
                if not question or asked in ("", question):
                    entries.append(entry)
    return [questions[question] for question in sorted(questions)]


def rivals(ours: Sequence[Document], theirs: Sequence[Document]) -> dict[Document, list[Document]]:
    """For each of one work's documents, those of another that a scan of the two would compare it with."""
    forms = _forms([ours, theirs])

    def is_rival(one: str, other: str) -> bool:
        return one == other or forms[one] != forms[other]

    return {a: [b for b in theirs if is_rival(a.question.casefold(), b.question.casefold())] for a in ours}


def _forms(works: Iterable[Sequence[Document]]) -> dict[str, str]:
    """For each question, the first of those that are answered along with it. Having none is a form too."""
    answered = {frozenset(document.question.casefold() for document in work) for work in works}
    forms = {question: question for questions in answered for question in questions}
    named = [sorted(questions - {""}) for questions in answered]
    for group in groups(link for questions in named for link in pairwise(questions)):
        forms |= dict.fromkeys(group, group[0])
    return forms


def _authors(names: Sequence[str], works: Mapping[str, Work]) -> dict[str, int]:
    numbers = {name: number for number, name in enumerate(names)}
    first: dict[str, str] = {}
    links = [(first.setdefault(s, name), name) for name in names for s in works[name].students]
    for group in groups(links):
        numbers |= dict.fromkeys(group, min(numbers[name] for name in group))
    return numbers


def _numbered(values: Iterable[Hashable]) -> Ints:
    """For each value, the place of the first that equals it."""
    firsts: dict[Hashable, int] = {}
    return np.array([firsts.setdefault(value, place) for place, value in enumerate(values)], np.int64)


class Corpus:
    """The documents of one question, read into words."""

    def __init__(self, entries: Sequence[Entry], handouts: Words, options: Options) -> None:
        self.entries = entries
        self.handouts = handouts
        self.words = read_words([entry.document.text for entry in entries])
        self.exclusions = find_exclusions(self.words, handouts, options)
        self.cited: Bools = self.exclusions.quotation | self.exclusions.references

        self.authors: Ints = np.array([entry.author for entry in entries], np.int32)
        self.submitted = int(np.count_nonzero(self.authors >= 0))  # so many documents, the first ones
        self.class_size = len(set(self.authors[: self.submitted].tolist()))
        self._numbers: dict[str, int] = {}
        self.works: Ints = np.array([self._numbers.setdefault(e.name, len(self._numbers)) for e in entries])
        self._questions = _numbered(entry.question for entry in entries)
        self._forms = _numbered(entry.form for entry in entries)
        self.is_source: Bools = np.array([entry.work.role == "source" for entry in entries])

        self.twins = _numbered((entry.document.text, entry.work.role) for entry in entries)

        self.sizes: Ints = np.diff(self.words.bounds)
        self.own_words: Ints = self.sizes - sums(self.exclusions.handout, self.words.bounds)
        self.unquoted_handout: Ints = sums(
            self.exclusions.handout & ~self.exclusions.in_marks, self.words.bounds
        )
        self.long_enough: Bools = self.own_words >= MIN_WORDS

    def __len__(self) -> int:
        return len(self.entries)

    def documents_of(self, name: str) -> range:
        """The numbers of one work's documents."""
        number = self._numbers.get(name, -1)
        return range(*self.works.searchsorted([number, number + 1]).tolist())

    def people(self) -> Ints:
        """Like `authors`, but a student's archived work has the same number as their submission."""
        works = {entry.name: entry.work for entry in self.entries}
        numbers = _authors(list(works), works)
        return np.array([numbers[entry.name] for entry in self.entries])

    def comparable(self, a: Ints, b: Ints) -> Bools:
        """Whether each pair of documents, the earlier one first, can be a finding."""
        wanted: Bools = (a < self.submitted) & (self.works[a] != self.works[b])
        wanted &= (self._questions[a] == self._questions[b]) | (self._forms[a] != self._forms[b])
        return wanted & self.long_enough[a] & self.long_enough[b]
