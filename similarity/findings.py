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

    def submitted_vectors(self) -> Vectors:
        return self.vectors.head(len(self._submitted))

    def candidates(self) -> list[Candidate]:
        """Every pair of works that was looked at, strongest first."""
        found: dict[tuple[str, str], Candidate] = {}
        for question, weighted in zip(self._questions, self._weighted, strict=True):
            links, entries = list(question.links()), question.corpus.entries
            for link, cosine in zip(links, weighted.cosines(*ends(links)).tolist(), strict=True):
                names = entries[link.a].name, entries[link.b].name
                candidate = found.get(names) or found.setdefault(names, Candidate(*names))
                link.insist = cosine >= FLOOR.cosine_threshold
                candidate.links.append(link)
                candidate.score, candidate.cosine = (
                    max(candidate.score, link.score),
                    max(candidate.cosine, cosine),
                )
        return sorted(found.values(), key=lambda candidate: (-candidate.score, -candidate.cosine))

    def pair(self, candidate: Candidate) -> Pair:
        # Other documents of the two may be closer than those looked at, though not as close as the floor.
        candidate.cosine, columns, weights = self.vectors.shared(candidate.a, candidate.b)
        own_words = self._own_words(candidate.a), self._own_words(candidate.b)
        return assemble(candidate, own_words, self._spell(candidate.a, columns), weights)

    def _own_words(self, name: str) -> dict[str, int]:
        corpora = [question.corpus for question in self._questions]
        return {
            c.entries[n].document.name: int(c.own_words[n]) for c in corpora for n in c.documents_of(name)
        }

    def _spell(self, name: str, columns: Sequence[int]) -> list[str]:
        """The words of some columns of one question, as this work writes them."""
        first = 0
        for weighted in self._weighted if columns else ():
            if columns[0] < first + len(weighted.forms):
                words, numbers = weighted.corpus.words, weighted.corpus.documents_of(name)
                start, end = words.bounds[numbers.start], words.bounds[numbers.stop]
                forms = weighted.forms[np.array(columns) - first]
                positions = (words.forms[start:end] == forms[:, None]).argmax(axis=1) + start
                return words.each_written(positions)
            first += len(weighted.forms)
        return []

    def submissions(self, candidates: Iterable[Candidate]) -> list[Submission]:
        found = {
            name: Submission(name, [d.name for d in self._works[name].documents], 0)
            for name in self._submitted
        }
        for candidate in candidates:
            for name in (candidate.a, candidate.b):
                if name in found and candidate.score > found[name].highest_score:
                    found[name].highest_score = candidate.score
        for corpus in (question.corpus for question in self._questions):
            for entry, size in zip(corpus.entries[: corpus.submitted], corpus.sizes.tolist(), strict=False):
                found[entry.name].words += size
            for name, notice in notices(corpus):
                found[name].warnings.append(notice)
        for submission in found.values():
            if not submission.files:
                submission.warnings.append(too_short("", 0))
        return list(found.values())
