"""What a scan must find."""

from itertools import combinations

import pytest

from similarity import compare, scan

from .texts import ALPHABETS, Writer, couples, named, shown


@pytest.mark.parametrize("size", [0, 1, 10, 150])
def test_a_lifted_fifty_words_is_found_exactly(writer, size):
    passage = writer.text(50)
    texts = writer.essays(size) | {"ana": writer.around(passage), "ben": writer.around(passage)}
    (pair,) = scan(texts).pairs
    (found,) = pair.passages
    assert {pair.a, pair.b} == {"ana", "ben"}
    assert shown(texts[pair.a], found.a) == shown(texts[pair.b], found.b) == passage.rstrip(".")
    assert (found.kind, found.a.changed, found.excluded) == ("verbatim", [], None)
    assert (pair.words, pair.share_a) == (50, pytest.approx(50 / 350, abs=1e-3))


def test_whole_reworded_and_reordered_copies(writer):
    texts = writer.essays(30)
    texts["whole"] = texts["s000"]
    texts["reworded"] = writer.reword(texts["s001"], 0.2)
    texts["reordered"] = writer.reword(writer.reorder(texts["s002"]), 0.45)
    report = scan(texts)
    assert named(report.pairs) == couples("whole s000", "reworded s001", "reordered s002")
    assert [pair.score for pair in report.pairs] == sorted((p.score for p in report.pairs), reverse=True)
    assert all(pair.share_a > 0.7 for pair in report.pairs)


def test_patchwork_names_each_classmate_and_makes_one_group(writer):
    parts = [writer.text(50) for _ in range(3)]
    texts = writer.essays(20) | {f"from{n}": writer.around(part) for n, part in enumerate(parts)}
    texts["patch"] = " ".join(writer.around(writer.reword(part, 0.1), 80) for part in parts)
    report = scan(texts)
    assert named(report.pairs) == couples("patch from0", "patch from1", "patch from2")
    assert report.groups == [["from0", "from1", "from2", "patch"]]


def test_a_ring_is_flagged_and_listed(writer):
    paragraph = writer.text(120)
    ring = {f"ring{n:02}": writer.around(writer.reword(paragraph, 0.03)) for n in range(12)}
    report = scan(writer.essays(100) | ring)
    assert report.groups == [sorted(ring)]
    assert [passage.submissions for passage in report.common_passages] == [sorted(ring)]


def test_most_of_a_class_copying_one_text_hides_none_of_them(writer):
    source = writer.text(250)
    copiers = {f"copy{n}": writer.reword(source, 0.04) for n in range(10)}
    copiers |= {f"heavy{n}": writer.reword(writer.reorder(source), 0.6) for n in range(2)}
    report = scan(writer.essays(7, 250) | copiers | {"origin": source})
    assert report.groups == [sorted([*copiers, "origin"])]


def test_a_group_of_up_to_fifty_lists_every_pair(writer):
    same = dict.fromkeys(map(str, range(20)), writer.text())
    assert named(scan(writer.essays(5) | same).pairs) == set(map(frozenset, combinations(same, 2)))


@pytest.mark.parametrize("rate", [0, 0.03])
def test_a_larger_group_lists_just_enough_to_connect_it(writer, rate):
    essay = writer.text(120)
    copies = {f"copy{n:02}": writer.reword(essay, rate) for n in range(70)}
    report = scan(writer.essays(5) | copies)
    assert (len(report.pairs), report.groups) == (69, [sorted(copies)])


@pytest.mark.parametrize("script", ALPHABETS)
def test_any_script_without_a_setting(script):
    writer = Writer(script=script)
    passage = writer.text(70)
    texts = writer.essays(12) | {"ana": writer.around(passage), "ben": writer.around(passage)}
    report = scan(texts)
    (pair,) = report.pairs
    assert passage[12:-12] in shown(texts[pair.a], pair.passages[0].a)
    assert not any(submission.warnings for submission in report.submissions)


def test_arabic_vowel_marks_do_not_hide_a_copy():
    text = Writer(script="arabic").text()
    assert compare(text, text.replace("ب", "بَ").replace("ر", "رُّ")).cosine == 1


def test_a_passage_late_in_a_thesis(writer):
    passage = writer.text(60)
    a, b = (f"{writer.text(30_000)} {passage} {writer.text(100)}" for _ in range(2))
    pair = compare(a, b)
    assert pair.score > 0.5 > pair.share_a
    assert pair.cosine < 0.9
    assert passage[30:-30] in shown(a, max(pair.passages, key=lambda found: found.a.words).a)


def test_two_passages_are_both_shown_however_near_they_stand(writer):
    first, second = writer.text(60), writer.text(60)
    for gap in (30, 45, 150):
        a, b = (writer.around(f"{first} {writer.text(gap)} {second}") for _ in range(2))
        pair = compare(a, b)
        assert len(pair.passages) == 2
        assert 120 <= pair.words <= 124


def test_the_changed_words_are_marked(writer):
    before, after = writer.text(45), writer.text(45)
    a, b = writer.around(f"{before} Apples {after}"), writer.around(f"{before} ripe pears {after}")
    (found,) = compare(a, b).passages
    assert found.kind == "reworded"
    assert [a[start:end] for start, end in found.a.changed] == ["Apples"]
    assert [b[start:end] for start, end in found.b.changed] == ["ripe pears"]


def test_one_word_repeated_is_one_passage():
    (pair,) = scan({"a": "word " * 20_000, "b": "word " * 20_000}).pairs
    assert (pair.cosine, pair.words, len(pair.passages)) == (1, 20_000, 1)
