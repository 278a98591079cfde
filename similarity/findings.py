"""Restates what was found about documents in terms of the works that they belong to."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .candidates import pair_keys
from .inputs import FLOOR, Options, Work
from .notices import notices, too_short
from .pairs import Candidate, assemble
from .question import Link, Question
from .results import Pair, Submission
from .vectors import Vectors

if TYPE_CHECKING:
    from .tfidf import Weighted


class Looks(NamedTuple):
    """The pairs of one question's documents that were looked at. Few of them ever become objects."""

    a: Ints
    b: Ints
    a_works: Ints  # by their place in the vectors
    b_works: Ints
    scores: Floats
    cosines: Floats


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
        numbers = {name: number for number, name in enumerate(self._submitted + outside)}
        self._looks = []
        for question, rows in zip(questions, weighted, strict=True):
            a, b, scores = question.scored()
            owners = np.array([numbers[entry.name] for entry in question.corpus.entries])
            self._looks.append(Looks(a, b, owners[a], owners[b], scores, rows.cosines(a, b)))

    def submitted_vectors(self) -> Vectors:
        return self.vectors.head(len(self._submitted))

    def candidates(self, least: Options) -> list[Candidate]:
        """The pairs of works that were looked at and reach one of these thresholds, strongest first."""
        keys = [pair_keys(looks.a_works, looks.b_works) for looks in self._looks]
        reaching = [
            pairs[(looks.scores >= least.score_threshold) | (looks.cosines >= least.cosine_threshold)]
            for pairs, looks in zip(keys, self._looks, strict=True)
        ]
        wanted = np.concatenate([np.zeros(0, np.int64), *reaching])
        found: dict[tuple[str, str], Candidate] = {}
        for question, pairs, looks in zip(self._questions, keys, self._looks, strict=True):
            kept, entries = np.isin(pairs, wanted), question.corpus.entries
            columns = (column[kept].tolist() for column in (looks.a, looks.b, looks.scores, looks.cosines))
            for a, b, score, cosine in zip(*columns, strict=True):
                names = entries[a].name, entries[b].name
                candidate = found.get(names) or found.setdefault(names, Candidate(*names))
                candidate.links.append(Link(question, a, b, score, insist=cosine >= FLOOR.cosine_threshold))
                candidate.score, candidate.cosine = max(candidate.score, score), max(candidate.cosine, cosine)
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

    def _highest_scores(self) -> Floats:
        """Of each work, in the order of the vectors. A match with the same student's work is left out."""
        students = [self._works[name].students for name in self.vectors.names]
        highest = np.zeros(len(students))
        for looks in self._looks:
            pairs = zip(looks.a_works.tolist(), looks.b_works.tolist(), strict=True)
            scores = looks.scores * np.fromiter((students[a].isdisjoint(students[b]) for a, b in pairs), bool)
            for side in (looks.a_works, looks.b_works):
                np.maximum.at(highest, side, scores)
        return highest

    def submissions(self) -> list[Submission]:
        found = {
            name: Submission(name, [d.name for d in self._works[name].documents], 0, highest_score=score)
            for name, score in zip(self._submitted, self._highest_scores().tolist(), strict=False)
        }
        for corpus in (question.corpus for question in self._questions if not question.corpus.across):
            for entry, size in zip(corpus.entries[: corpus.submitted], corpus.sizes.tolist(), strict=False):
                found[entry.name].words += size
            for name, notice in notices(corpus):
                found[name].warnings.append(notice)
        for submission in found.values():
            if not submission.files:
                submission.warnings.append(too_short("", 0))
        return list(found.values())
