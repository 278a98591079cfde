"""A scan from top to bottom."""

import importlib
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from .arrays import Ints
from .candidates import pair_keys
from .corpus import Corpus, by_question
from .counts import Counts, count_words
from .exclusions import read_handouts
from .findings import Findings
from .grouping import groups
from .inputs import DEFAULTS, FLOOR, Document, Options, Work
from .pairs import Candidate, counted_words, flipped, thin
from .question import Link, Question
from .results import Pair, Report

if TYPE_CHECKING:
    from .tfidf import Weighted


def scan(
    texts: Mapping[str, str | Work],
    *,
    handouts: Iterable[str] = (),
    options: Options = DEFAULTS,
    treat_as_copying: Iterable[str] = (),
    floor: Options | None = None,
    progress: Callable[[float], None] | None = None,
) -> Report:
    """Find the pairs of works that share text.

    Text from `handouts` counts for nothing. The passages in `treat_as_copying` count however many share
    them. Pairs that reach only the thresholds of `floor` are listed as unflagged. `progress` is told the
    fraction done, on the caller's thread, and may raise to cancel the scan.
    """
    works = {name: _as_work(name, text) for name, text in texts.items()}
    tell = _Progress(progress)
    limits = options, floor or options, FLOOR
    lowest = Options(min(o.score_threshold for o in limits), min(o.cosine_threshold for o in limits))
    questions, weighted = _search(
        works, handouts, options, list(treat_as_copying), lowest.cosine_threshold, tell
    )

    findings = Findings(works, questions, weighted)
    candidates = findings.candidates()
    own = [c for c in candidates if works[c.a].students & works[c.b].students]
    others = [c for c in candidates if not works[c.a].students & works[c.b].students]
    listed = thin([c for c in others if c.reaches(lowest)], works)
    flagged = [c for c in listed if c.reaches(options)]
    unflagged = [c for c in listed if floor and c.reaches(floor) and not c.reaches(options)]
    own = [c for c in own if c.reaches(options)]
    tell(0.75)
    samples = max(questions, key=lambda question: question.corpus.submitted).sample() if questions else []
    _align([link for c in flagged + unflagged + own for link in c.links] + samples)
    tell(0.9)
    common = [passage for question in questions for passage in question.common]
    report = Report(
        submissions=findings.submissions(others),
        pairs=[findings.pair(c) for c in flagged],
        unflagged=[findings.pair(c) for c in unflagged],
        own_work=[findings.pair(c) for c in own],
        groups=groups((c.a, c.b) for c in flagged),
        common_passages=sorted(common, key=lambda passage: (-len(passage.submissions), passage.text)),
        typical_words=statistics.median_low(map(counted_words, samples)) if samples else 0,
        vectors=findings.submitted_vectors(),
    )
    tell(1.0)
    return report


def compare(a: str, b: str, *, handouts: Iterable[str] = (), options: Options = DEFAULTS) -> Pair:
    """What two texts share, whether or not a scan would flag them. They are named "a" and "b"."""
    from .tfidf import by_formula, weigh

    works = {"a": _as_work("a", a), "b": _as_work("b", b)}
    corpus = Corpus(by_question(works)[0], read_handouts(handouts), options)
    question = Question(corpus, (), lambda: None)
    question.score(pair_keys(np.array([0]), np.array([1])))
    findings = Findings(works, [question], [weigh(corpus, _count(corpus), by_formula)])
    names = corpus.entries[0].name, corpus.entries[1].name
    too_short = Candidate(*names, [Link(question, 0, 1, 0.0)], 0.0, findings.vectors.cosine(*names))
    candidate = next(iter(findings.candidates()), too_short)
    _align(candidate.links)
    pair = findings.pair(candidate)
    return pair if pair.a == "a" else flipped(pair)


def _as_work(name: str, text: str | Work) -> Work:
    return text if isinstance(text, Work) else Work((Document(name, text),))


class _Progress:
    """Passes on a fraction that never falls."""

    def __init__(self, listener: Callable[[float], None] | None) -> None:
        self._listener, self._done = listener, 0.0

    def __call__(self, fraction: float = 0.0) -> None:
        self._done = max(self._done, fraction)
        if self._listener:
            self._listener(self._done)


def _search(
    works: Mapping[str, Work],
    handouts: Iterable[str],
    options: Options,
    rulings: Sequence[str],
    cosine_floor: float,
    tell: _Progress,
) -> tuple[list[Question], list["Weighted"]]:
    """Score the likely pairs of documents, while a second thread loads scikit-learn and takes the cosines."""
    tell(0.0)
    stop = Event()
    questions, jobs = [], []
    with ThreadPoolExecutor(1) as helper:
        try:
            handout_words, entries = read_handouts(handouts), by_question(works)
            for number, documents in enumerate(entries):
                corpus = Corpus(documents, handout_words, options)
                # From here on NumPy works in long strides, which leaves the interpreter free to import.
                helper.submit(importlib.import_module, "sklearn.feature_extraction.text")
                jobs.append(helper.submit(_cosines, corpus, _count(corpus), cosine_floor, stop))
                tell(0.6 * (number + 0.3) / len(entries))
                questions.append(Question(corpus, rulings, tell))
                tell(0.6 * (number + 0.7) / len(entries))
                questions[-1].search()
                tell(0.6 * (number + 1) / len(entries))
            results = [job.result() for job in jobs]
        finally:
            stop.set()
    for question, (_, close) in zip(questions, results, strict=True):
        question.score(close)
    return questions, [weighted for weighted, _ in results]


def _count(corpus: Corpus) -> Counts:
    return count_words(corpus.words, ~corpus.exclusions.handout & ~corpus.cited)


def _cosines(corpus: Corpus, counts: Counts, threshold: float, stop: Event) -> tuple["Weighted", Ints]:
    from .tfidf import close_pairs, weigh

    weighted = weigh(corpus, counts)
    return weighted, pair_keys(*close_pairs(weighted, threshold, stop))


def _align(links: Iterable[Link]) -> None:
    waiting: dict[Question, list[Link]] = {}
    for link in links:
        waiting.setdefault(link.question, []).append(link)
    for question, its_links in waiting.items():
        question.align(its_links)
