"""A scan from top to bottom."""

import operator
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from .arrays import Ints
from .candidates import pair_keys
from .corpus import Corpus
from .exclusions import read_handouts
from .findings import Findings
from .grouping import groups
from .inputs import DEFAULTS, FLOOR, Document, Offload, Options, Work
from .pairs import Candidate, counted_words, flipped, thin
from .pools import pools
from .question import Link, Question
from .rarity import MANY
from .results import CommonPassage, Pair, Report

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
    offload: Offload = operator.call,
) -> Report:
    """Find the pairs of works that share text.

    Text from `handouts` counts for nothing. The passages in `treat_as_copying` count however many share
    them. Pairs that reach only the thresholds of `floor` are listed as unflagged. `progress` is told the
    fraction done, on the caller's thread, and may raise to cancel the scan. `offload` is given the one
    job that needs scikit-learn, and returns its result; it may pickle the job to another process.
    """
    works = {name: _as_work(name, text) for name, text in texts.items()}
    tell = _Progress(progress)
    limits = options, floor or options, FLOOR
    lowest = Options(min(o.score_threshold for o in limits), min(o.cosine_threshold for o in limits))
    questions, weighted = _search(
        works, handouts, options, list(treat_as_copying), lowest.cosine_threshold, offload, tell
    )

    findings = Findings(works, questions, weighted)
    candidates = findings.candidates(lowest)
    own = [c for c in candidates if works[c.a].students & works[c.b].students]
    others = [c for c in candidates if not works[c.a].students & works[c.b].students]
    listed = thin(others, works)
    flagged = [c for c in listed if c.reaches(options)]
    unflagged = [c for c in listed if floor and c.reaches(floor) and not c.reaches(options)]
    own = [c for c in own if c.reaches(options)]
    tell(0.75)
    samples = max(questions, key=lambda question: question.corpus.submitted).sample() if questions else []
    _align([link for c in flagged + unflagged + own for link in c.links] + samples)
    tell(0.9)
    report = Report(
        submissions=findings.submissions(),
        pairs=[findings.pair(c) for c in flagged],
        unflagged=[findings.pair(c) for c in unflagged],
        own_work=[findings.pair(c) for c in own],
        groups=groups((c.a, c.b) for c in flagged),
        common_passages=_common(questions),
        typical_words=statistics.median_low(map(counted_words, samples)) if samples else 0,
        vectors=findings.submitted_vectors(),
    )
    tell(1.0)
    return report


def compare(a: str, b: str, *, handouts: Iterable[str] = (), options: Options = DEFAULTS) -> Pair:
    """What two texts share, whether or not a scan would flag them. They are named "a" and "b"."""
    from .tfidf import by_formula, weigh

    works = {"a": _as_work("a", a), "b": _as_work("b", b)}
    corpus = Corpus(pools(works)[0], read_handouts(handouts), options)
    question = Question(corpus, (), lambda: None)
    question.score(pair_keys(np.array([0]), np.array([1])))
    findings = Findings(works, [question], weigh([corpus], by_formula, operator.call))
    names = corpus.entries[0].name, corpus.entries[1].name
    too_short = Candidate(*names, [Link(question, 0, 1, 0.0)], 0.0, findings.vectors.cosine(*names))
    candidate = next(iter(findings.candidates(Options(0, 0))), too_short)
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
    offload: Offload,
    tell: _Progress,
) -> tuple[list[Question], list["Weighted"]]:
    """Score the likely pairs of documents, while a second thread weighs the words and takes the cosines."""
    tell(0.0)
    handout_words, corpora, questions = read_handouts(handouts), [], []
    for pool in (every := pools(works)):
        corpora.append(Corpus(pool, handout_words, options))
        tell(0.2 * len(corpora) / len(every))
    stop = Event()
    with ThreadPoolExecutor(1) as helper:
        try:
            cosines = helper.submit(_cosines, corpora, cosine_floor, offload, stop)
            for number, corpus in enumerate(corpora):
                questions.append(Question(corpus, rulings, tell))
                tell(0.2 + 0.4 * (number + 0.5) / len(corpora))
                questions[-1].search()
                tell(0.2 + 0.4 * (number + 1) / len(corpora))
            weighted, close = cosines.result()
        finally:
            stop.set()
    for question, keys in zip(questions, close, strict=True):
        question.score(keys)
    return questions, weighted


def _cosines(
    corpora: Sequence[Corpus], threshold: float, offload: Offload, stop: Event
) -> tuple[list["Weighted"], list[Ints]]:
    from .tfidf import by_scikit_learn, close_pairs, weigh

    weighted = weigh(corpora, by_scikit_learn, offload)
    return weighted, [pair_keys(*close_pairs(question, threshold, stop)) for question in weighted]


def _common(questions: Sequence[Question]) -> list[CommonPassage]:
    """A pool across headers has every answer, so it lists again all that many share within one question."""
    found = [passage for question in questions if not question.corpus.across for passage in question.common]
    if questions and questions[-1].corpus.across:
        found = [passage for passage in found if len(passage.submissions) < MANY] + questions[-1].common
    return sorted(found, key=lambda passage: (-len(passage.submissions), passage.text))


def _align(links: Iterable[Link]) -> None:
    waiting: dict[Question, list[Link]] = {}
    for link in links:
        waiting.setdefault(link.question, []).append(link)
    for question, its_links in waiting.items():
        question.align(its_links)
