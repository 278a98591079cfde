"""What holds for any input."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity import FLOOR, Options, compare, find_terms, regions, scan, search, segments

from .texts import Writer, named, shown

quick = settings(max_examples=40, deadline=None, derandomize=True)
AWKWARD = " \n.\"'ab\u0301\u200b\u200aﬁßİ…😀中文ก่าνс\ud800\0"
any_text = st.text(max_size=60) | st.text(st.sampled_from(AWKWARD), max_size=200)


def mixed_class(seed):
    writer = Writer(seed)
    texts = writer.essays(25, 150)
    for number, size in enumerate((14, 17, 20, 23, 26, 60)):
        texts[f"lift{number}"] = writer.around(" ".join(texts[f"s{number:03}"].split()[:size]), 150)
    return texts | {"edit": writer.reword(texts["s010"], 0.1), "twin": texts["s011"] + " Yes."}


@quick
@given(any_text, any_text, st.integers(0, 999))
def test_offsets_fall_on_the_original_text(before_a, before_b, seed):
    rng = random.Random(seed)
    passage = Writer().text(60).rstrip(".")
    swaps = {"a": ["a", "а", "a\u0301", "Ａ", "a\u200b"], "f": ["f", "F", "𝐟"], " ": [" ", "\u00a0", " \r\n"]}
    disguised = "".join(rng.choice(swaps.get(character, [character])) for character in passage)
    a, b = f"{before_a} {'left ' * 30}{passage} one", f"{before_b} {'right ' * 30}{disguised} two"
    found = max(compare(a, b, options=Options(ignore_quotations=False)).passages, key=lambda p: p.a.words)
    assert (shown(a, found.a), shown(b, found.b)) == (passage, disguised)


@quick
@given(any_text, any_text, st.integers(0, 99))
def test_comparison_is_symmetric_and_in_range(a, b, seed):
    writer = Writer(seed % 3)
    passage = writer.text(seed)
    a, b = a + writer.around(passage, seed), writer.around(writer.reword(passage, 0.2), seed) + b
    there, back = compare(a, b), compare(b, a)
    assert (there.score, there.cosine, there.words) == (back.score, back.cosine, back.words)
    assert (there.share_a, there.share_b) == (back.share_b, back.share_a)
    assert sorted((astuple(p.a), astuple(p.b)) for p in there.passages) == sorted(
        (("a", *astuple(p.b)[1:]), ("b", *astuple(p.a)[1:])) for p in back.passages
    )
    assert all(0 <= value <= 1 for value in (there.score, there.cosine, there.share_a, there.share_b))
    assert all(term in a or term in b for term in there.terms)
    for text, side in [(text, side) for p in there.passages for text, side in ((a, p.a), (b, p.b))]:
        assert 0 <= side.start < side.end <= len(text)
        assert all(side.start <= start < end <= side.end for start, end in side.changed)


@quick
@given(st.lists(any_text, max_size=4), any_text)
def test_any_text_is_accepted(texts, other):
    texts = {str(number): text * 3 for number, text in enumerate(texts)}
    report = scan(texts, handouts=[other], treat_as_copying=[other], floor=FLOOR)
    assert [submission.name for submission in report.submissions] == list(texts)
    assert all(0 <= hit.start < hit.end <= len(texts[hit.name]) for hit in search(other, texts))
    assert all(
        0 <= region.start < region.end <= len(other) for region in regions(other, handouts=texts.values())
    )
    assert all(
        start < end <= len(other) for spans in find_terms(other, other.split()) for start, end in spans
    )


@quick
@given(st.text(max_size=30), st.lists(st.tuples(st.integers(-3, 33), st.integers(-3, 33))))
def test_segments_label_every_character(text, spans):
    pieces = list(segments(text, [(start, end, number) for number, (start, end) in enumerate(spans)]))
    assert "".join(piece for piece, _ in pieces) == text
    assert [labels for piece, labels in pieces for _ in piece] == [
        tuple(number for number, (start, end) in enumerate(spans) if start <= place < end)
        for place in range(len(text))
    ]


@pytest.mark.parametrize("seed", range(3))
def test_names_and_order_do_not_matter(seed):
    texts = mixed_class(seed)
    renamed = {
        f"n{number}": name for number, name in enumerate(random.Random(seed).sample(list(texts), len(texts)))
    }

    def findings(report, real):
        pairs = [
            (real(p.a), real(p.b), p.score, p.cosine, p.terms, [astuple(found.a)[1:] for found in p.passages])
            for p in report.pairs + report.unflagged
        ]
        return pairs, {real(submission.name): submission.highest_score for submission in report.submissions}

    again = scan({new: texts[old] for new, old in renamed.items()}, floor=FLOOR)
    assert findings(scan(texts, floor=FLOOR), str) == findings(again, renamed.get)


@pytest.mark.parametrize("thresholds", [(0.2, 0.8), (0.35, 1), (0.9, 0.85), (1, 0.95)])
def test_filtering_later_equals_scanning_with_those_thresholds(thresholds):
    texts = mixed_class(0)
    wide = scan(texts, floor=FLOOR)
    assert wide.unflagged
    assert all(pair.passages and pair.terms for pair in wide.unflagged)
    filtered = [
        p for p in wide.pairs + wide.unflagged if p.score >= thresholds[0] or p.cosine >= thresholds[1]
    ]
    assert filtered == scan(texts, options=Options(*thresholds)).pairs


def test_everyone_has_a_highest_score():
    report = scan(mixed_class(0))
    highest = {submission.name: submission.highest_score for submission in report.submissions}
    assert all(min(highest[pair.a], highest[pair.b]) >= pair.score for pair in report.pairs)
    assert 0 < highest["lift0"] < 0.5


def test_progress_rises_to_one_and_can_cancel():
    seen = []
    scan(mixed_class(0), progress=seen.append)
    assert (seen[0], seen[-1], seen) == (0, 1, sorted(seen))

    def cancel(fraction):
        if fraction > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        scan(mixed_class(0), progress=cancel)


def test_scans_can_run_at_the_same_time():
    classes = [mixed_class(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scan, classes)) == [scan(texts) for texts in classes]


def test_batches_do_not_change_the_result(monkeypatch):
    texts = mixed_class(1)
    whole = scan(texts, floor=FLOOR)
    for name in ("words.BATCH_CHARACTERS", "matches.BATCH_WORDS", "overlaps.BATCH_LINKS", "arrays.PIECE"):
        monkeypatch.setattr(f"similarity.{name}", 500)
    assert scan(texts, floor=FLOOR) == whole
    assert named(whole.pairs)


def test_the_light_helpers_load_neither_scikit_learn_nor_scipy(tmp_path):
    stored = tmp_path / "vectors"
    stored.write_bytes(scan(mixed_class(0)).vectors.to_bytes())
    code = (
        "import sys, similarity as s; s.regions('a'); s.search('a', {'x': 'a'}); s.Index.build({'x': 'a'});"
        "s.Vectors.from_bytes(open(sys.argv[1], 'rb').read()).terms('twin', 's011');"
        "sys.exit(any(name in sys.modules for name in ('sklearn', 'scipy')))"
    )
    assert subprocess.run([sys.executable, "-c", code, stored], check=False).returncode == 0
