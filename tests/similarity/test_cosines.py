from itertools import combinations

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from similarity import Document, Options, Vectors, Work, measures, pairwise_measures, scan

from .texts import named

SENTENCES = [
    "data science is one of the most important fields of science",
    "this is one of the best data science courses",
    "data scientists analyze data",
]


def reference(texts):
    return cosine_similarity(TfidfVectorizer(sublinear_tf=True).fit_transform(texts.values()))


def test_every_cosine_equals_scikit_learns(writer):
    texts = writer.essays(40)
    vectors = scan(texts).vectors
    assert vectors.matrix(list(texts), list(texts)) == pytest.approx(reference(texts), abs=2e-5)
    assert vectors.cosine("s003", "s017") == pytest.approx(reference(texts)[3, 17], abs=2e-5)


@pytest.mark.parametrize("threshold", [0.2, 0.7])  # many pairs in doubt, and few
def test_no_pair_above_the_cosine_threshold_is_missed(writer, monkeypatch, threshold):
    monkeypatch.setattr("similarity.tfidf.BLOCK_CELLS", 1 << 12)
    texts = writer.essays(290, 60)
    for number in range(10):
        words = writer.reword(texts[f"s{number:03}"], 0.04 * number).split()
        texts[f"jumble{number}"] = " ".join(writer.random.sample(words, len(words)))
    cosines, names = reference(texts), list(texts)
    expected = {
        frozenset((names[a], names[b])) for a, b in combinations(range(300), 2) if cosines[a, b] >= threshold
    }
    assert expected
    assert named(scan(texts, options=Options(2, threshold)).pairs) == expected


def test_terms_are_ranked_by_what_they_add(writer):
    essay = writer.text(60)
    texts = writer.essays(5) | {"ana": essay + " Zebras" * 9, "ben": essay + " Zebras" * 9}
    report = scan(texts)
    (pair,) = report.pairs
    assert pair.terms[0] == "Zebras"
    assert pair.term_weights == sorted(pair.term_weights, reverse=True)
    assert sum(pair.term_weights) < pair.cosine
    assert report.vectors.terms("ana", "ben") == list(zip(pair.terms, pair.term_weights, strict=True))


def test_stored_vectors_agree_with_the_scan(writer):
    essay = writer.text()
    texts = writer.essays(3) | {"empty": "", "none": Work(()), "ben": writer.reword(essay, 0.1)}
    texts["ana"] = Work((Document("first", writer.text()), Document("second", essay)))
    report = scan(texts)
    vectors = Vectors.from_bytes(report.vectors.to_bytes())
    assert vectors.names == list(texts)
    assert vectors.cosine("ana", "ben") == report.pairs[0].cosine > 0.8
    assert vectors.terms("ana", "s001") == report.vectors.terms("ana", "s001")
    rows, columns = ["ana", "none", "ben", "empty"], list(texts)
    expected = np.array([[vectors.cosine(row, column) for column in columns] for row in rows])
    assert vectors.matrix(rows, columns) == pytest.approx(expected, abs=2e-5)
    assert vectors.matrix([], columns).shape == (0, 7)


def test_textbook_values():
    found = measures("the best data science course", "data science is popular")
    assert (found.cosine, found.euclidean, found.jaccard) == pytest.approx((0.44721, 5**0.5, 2 / 7), abs=1e-5)
    table = pairwise_measures(SENTENCES)
    cosines = [table[a][b].cosine for a, b in combinations(range(3), 2)]
    assert cosines == pytest.approx([0.68853, 0.21082, 0.27217], abs=1e-5)


@pytest.mark.parametrize("stop_words", [True, False])
def test_classic_tfidf_equals_scikit_learns(stop_words):
    rows = TfidfVectorizer(stop_words=None if stop_words else "english").fit_transform(SENTENCES).toarray()
    found = pairwise_measures(SENTENCES, weighting="tfidf", stop_words=stop_words)[0][1]
    assert (found.cosine, found.euclidean) == pytest.approx(
        (rows[0] @ rows[1], np.linalg.norm(rows[0] - rows[1]))
    )


@pytest.mark.parametrize("weighting", ["counts", "tfidf"])
@pytest.mark.parametrize("other", ["", "some words"])
def test_an_empty_text_gives_zero(weighting, other):
    found = measures("", other, weighting=weighting)
    assert (found.cosine, found.jaccard) == (0, 0)
