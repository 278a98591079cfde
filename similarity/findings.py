"""Restates what was found about documents in terms of the works that they belong to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from .inputs import FLOOR, Work
from .notices import notices, too_short
from .pairs import Candidate, assemble
from .question import Question, ends
from .results import Pair, Submission
from .vectors import Vectors

if TYPE_CHECKING:
    from .tfidf import Weighted


class Findings:
    def __init__(
        self, works: Mapping[str, Work], questions: Sequence[Question], weighted: Sequence["Weighted"]
    ) -> None:
        from .tfidf import gather

        self._works, self._questions, self._weighted = works, questions, weighted
        self._submitted = [name for name, work in works.items() if work.role == "submission"]
        outside = [name for name, work in works.items() if work.role != "submission"]
        self.vectors = (
            gather(self._submitted + outside, weighted) if weighted else Vectors.empty(self._submitted)
        )
        self._own_words: dict[str, dict[str, int]] = {name: {} for name in works}
        self._places: dict[str, list[tuple[int, int]]] = {name: [] for name in works}
        for asked, question in enumerate(questions):
            sizes = question.corpus.own_words.tolist()
            for number, entry in enumerate(question.corpus.entries):
                self._own_words[entry.name][entry.document.name] = sizes[number]
                self._places[entry.name].append((asked, number))

    def submitted_vectors(self) -> Vectors:
        return self.vectors.head(len(self._submitted))

    def candidates(self) -> list[Candidate]:
        """Every pair of works that was looked at, strongest first."""
        found: dict[tuple[str, str], Candidate] = {}
        for question, weighted in zip(self._questions, self._weighted, strict=True):
            links = list(question.links())
            cosines = weighted.cosines(*ends(links))
            for link, cosine in zip(links, cosines.tolist(), strict=True):
                names = question.corpus.entries[link.a].name, question.corpus.entries[link.b].name
                candidate = found.get(names) or found.setdefault(names, Candidate(*names))
                link.insist = cosine >= FLOOR.cosine_threshold
                candidate.links.append(link)
                candidate.score, candidate.cosine = (
                    max(candidate.score, link.score),
                    max(candidate.cosine, cosine),
                )
        for candidate in found.values():
            if len(self._places[candidate.a]) + len(self._places[candidate.b]) > 2:
                candidate.cosine = self.vectors.cosine(candidate.a, candidate.b)
        return sorted(found.values(), key=lambda candidate: (-candidate.score, -candidate.cosine))

    def pair(self, candidate: Candidate) -> Pair:
        _, columns, weights = self.vectors.shared(candidate.a, candidate.b)
        return assemble(candidate, self._own_words, self._spell(candidate.a, columns), weights)

    def _spell(self, name: str, columns: Sequence[int]) -> list[str]:
        """The words of some columns of one question, as this work writes them."""
        if not columns:
            return []
        asked, first = 0, 0
        while columns[0] >= first + len(self._weighted[asked].examples):
            asked, first = asked + 1, first + len(self._weighted[asked].examples)
        words = self._questions[asked].corpus.words
        numbers = [number for question, number in self._places[name] if question == asked]
        start, end = words.bounds[numbers[0]], words.bounds[numbers[-1] + 1]
        forms = words.forms[self._weighted[asked].examples[np.array(columns) - first]]
        positions = (words.forms[start:end] == forms[:, None]).argmax(axis=1) + start
        return [words.written(position, position + 1) for position in positions.tolist()]

    def submissions(self, candidates: Iterable[Candidate]) -> list[Submission]:
        highest: dict[str, float] = {}
        for candidate in candidates:  # strongest first
            highest.setdefault(candidate.a, candidate.score)
            highest.setdefault(candidate.b, candidate.score)
        return [self._submission(name, highest.get(name, 0.0)) for name in self._submitted]

    def _submission(self, name: str, highest_score: float) -> Submission:
        submission = Submission(
            name, [document.name for document in self._works[name].documents], 0, highest_score
        )
        longest: dict[int, tuple[int, str]] = {}
        for asked, number in self._places[name]:
            corpus = self._questions[asked].corpus
            submission.words += int(corpus.sizes[number])
            submission.warnings += notices(corpus, number)
            this = int(corpus.own_words[number]), corpus.entries[number].document.name
            longest[asked] = max(longest.get(asked, this), this)
        for own_words, document in longest.values() or [(0, "")]:
            submission.warnings += too_short(document, own_words)
        return submission
