"""Search, and the helpers that present findings."""

from gettext import NullTranslations

import pytest

from similarity import compare, explain, find_terms, groups, search

TEXTS = {
    "pets": "Dogs bark at night. Dr. Lee's cat sleeps all day!\n\nFish swim",
    "zoo": "The big cats of the zoo hunt, eat and play. The zoo closes at six.",
    "中文": "今天天气很好。我们去图书馆看书。",
}


def test_search_ranks_sentences_and_marks_the_words():
    hits = search("When do cats sleep?", TEXTS)
    assert [TEXTS[hit.name][hit.start : hit.end] for hit in hits] == [
        "Dr. Lee's cat sleeps all day!",
        "The big cats of the zoo hunt, eat and play.",
    ]
    assert [TEXTS["pets"][start:end] for start, end in hits[0].matches] == ["cat", "sleeps"]
    assert search("When do cats sleep?", TEXTS, limit=1) == hits[:1]


def test_search_by_either_measure():
    assert search("dogs bark at night", TEXTS)[0].score == 1
    distances = [hit.score for hit in search("dogs bark at night", TEXTS, measure="euclidean")]
    assert distances[0] == pytest.approx(0, abs=1e-4)
    assert distances == sorted(distances)


def test_search_without_spaces():
    (hit,) = search("图书馆", TEXTS)
    assert TEXTS["中文"][hit.start : hit.end] == "我们去图书馆看书。"


@pytest.mark.parametrize("query", ["", "?!", "unheard"])
def test_search_can_find_nothing(query):
    assert search(query, TEXTS) == search("cat", {}) == []


def test_terms_are_found_through_case_and_disguise():
    assert find_terms("Cat, cаt and category. 图书馆", ["cat", "书馆", "dog", ""]) == [
        [(0, 3), (5, 8)],
        [(24, 26)],
        [],
        [],
    ]


def test_groups_come_largest_first():
    assert groups([("x", "y"), ("c", "b"), ("a", "b"), ("c", "a")]) == [["a", "b", "c"], ["x", "y"]]


def test_the_explanation(writer):
    passage = writer.text(60)
    pair = compare(writer.around(passage, 60), writer.around(passage, 180))
    pair.a, pair.b = "Ana", "Ben 100%"
    assert explain(pair, 0) == (
        "60 words in 1 passage: 50% of Ana's text and 25% of Ben 100%'s; "
        "a typical pair in this class shares none."
    )
    assert explain(pair, 12).endswith("shares 12 words.")


def test_the_explanation_without_passages_and_in_translation():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.replace("share no passage", "SHARE NO PASSAGE")

    assert (
        explain(compare("one", "two"), 0, Shouting())
        == "a and b SHARE NO PASSAGE; their choice of words is 0% alike."
    )
