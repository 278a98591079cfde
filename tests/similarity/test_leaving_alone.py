"""What a scan must not flag, and what it must warn of."""

import pytest

from similarity import Options, compare, regions, scan

from .texts import Writer, couples, named, warnings


def bibliography(writer):
    entries = (f"{' '.join(writer.words(3))} ({1990 + n}). {writer.text(10)}" for n in range(6))
    return "\n\nWorks Cited\n" + "\n".join(entries)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 30, 200])
def test_a_shared_topic(writer, size):
    report = scan(writer.essays(size))
    assert (report.pairs, report.common_passages, report.typical_words) == ([], [], 0)


def test_a_topic_that_only_two_chose():
    texts = {}
    for topic in range(8):
        texts |= {f"{topic}{name}": text for name, text in Writer(topic).essays(2).items()}
    assert scan(texts).pairs == []


def test_a_stock_phrase(writer):
    phrase = "On the other hand it is important to keep in mind that"
    assert scan(writer.essays(10) | {"ana": writer.around(phrase), "ben": writer.around(phrase)}).pairs == []


@pytest.mark.parametrize("misread", [0, 0.1])
def test_handout_text_counts_in_neither_measure(writer, misread):
    reading = writer.text(200)
    own = writer.essays(2, 220)
    a, b = (f"{reading} {text}" for text in own.values())
    pair = compare(a, b, handouts=[writer.reword(reading, misread)])
    assert compare(a, b).score > 0.9
    assert pair.score < 0.1
    assert pair.passages == []
    assert pair.cosine == pytest.approx(compare(*own.values()).cosine, abs=0.04)


def test_a_cover_sheet_that_is_no_handout_is_listed_once(writer):
    cover = writer.text(80)
    texts = {name: f"{cover}\n\n{text}" for name, text in writer.essays(12).items()}
    report = scan(texts | {"bare": writer.text()})
    assert report.pairs == []
    assert [(p.text, p.submissions) for p in report.common_passages] == [(cover.rstrip("."), sorted(texts))]


@pytest.mark.parametrize("size", [20, 300])
def test_a_common_sentence_is_listed_and_can_be_ruled_copying(writer, size):
    sentence = writer.text(28)
    holders = {f"holder{n}": writer.around(sentence, 120) for n in range(6)}
    texts = writer.essays(size, 120) | holders
    report = scan(texts)
    (common,) = report.common_passages
    assert (report.pairs, common.submissions) == ([], sorted(holders))

    ruled = scan(texts, treat_as_copying=[common.text])
    assert (len(ruled.pairs), ruled.groups) == (15, [sorted(holders)])
    assert all(pair.words >= 28 and not pair.passages[0].excluded for pair in ruled.pairs)


def test_common_text_in_a_flagged_pair_is_labelled(writer):
    cover, passage = writer.text(80), writer.text(60)
    texts = writer.essays(10, 400) | {"ana": writer.around(passage, 400), "ben": writer.around(passage, 400)}
    (pair,) = scan({name: f"{cover} {text}" for name, text in texts.items()}).pairs
    assert [found.excluded for found in pair.passages] == ["common", None]
    assert pair.words == pytest.approx(60, abs=2)


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»", "»«", "「」", "‘’", "''"])
def test_quotations_are_labelled_and_left_out(writer, marks):
    quotation = marks[0] + writer.text(60) + marks[1]
    a, b = writer.around(quotation), writer.around(quotation)
    pair = compare(a, b)
    assert (pair.score < 0.1, pair.words, [found.excluded for found in pair.passages]) == (
        True,
        0,
        ["quotation"],
    )
    assert compare(a, b, options=Options(ignore_quotations=False)).score > 0.9


@pytest.mark.parametrize("stray", ['a 12" ruler', "the students' books", 'he said "stop\n\n'])
def test_a_stray_mark_opens_no_quotation(writer, stray):
    assert regions(f"{writer.text()} {stray} {writer.text(60)} {stray} {writer.text()}") == []


def test_references_are_labelled_and_left_out(writer):
    references = bibliography(writer)
    a, b = writer.text() + references, writer.text() + references
    pair = compare(a, b)
    assert (pair.score < 0.1, [found.excluded for found in pair.passages]) == (True, ["references"])
    assert compare(a, b, options=Options(ignore_references=False)).score > 0.9


@pytest.mark.parametrize("hide", ['"{}"', "\nReferences\n{}"])
@pytest.mark.parametrize("own_words", [10, 250])
def test_a_copy_hidden_in_quotes_or_under_a_heading_is_flagged(writer, hide, own_words):
    texts = writer.essays(8, 200)
    texts["hider"] = f"{writer.text(own_words)} {hide.format(texts['s000'])}"
    report = scan(texts)
    assert named(report.pairs) == couples("hider s000")
    assert report.pairs[0].words >= 198


def test_regions_cover_each_kind(writer):
    reading, quotation, references = writer.text(40), writer.text(20), bibliography(writer)
    text = f'{writer.around(reading)} "{quotation}" {writer.text()}{references}'
    assert [
        (region.kind, text[region.start : region.end] + ".") for region in regions(text, handouts=[reading])
    ] == [
        ("handout", reading),
        ("quotation", quotation),
        ("references", references.strip()),
    ]


def test_short_answers_are_never_flagged(writer):
    answer = writer.text(25)
    report = scan({"ana": answer, "ben": answer, "cy": ""}, floor=Options(0, 0))
    assert (report.pairs, report.unflagged) == ([], [])
    assert warnings(report) == {name: ["too_short"] for name in ("ana", "ben", "cy")}


def test_warnings_about_text_that_is_not_the_authors_own(writer):
    reading = writer.text(200)
    texts = {
        "pasted": f"{reading} {writer.text(60)}",
        "cited": f'"{reading}" {writer.text(60)}',
        "only": reading,
        "quoted": f'"{writer.text(200)}" {writer.text(60)}',
    }
    assert warnings(scan(texts, handouts=[reading])) == {
        "pasted": ["mostly_handout"],
        "only": ["mostly_handout", "too_short"],
        "quoted": ["mostly_quoted"],
    }


def test_a_stock_phrase_does_not_tie_a_short_answer_to_one_that_many_copied():
    service = (
        "Some schools require students to complete community service before they graduate. Write a letter to "
        "your principal in which you take a position on this requirement and support it with reasons and "
        "examples."
    )
    phones = (
        "Your principal is considering a rule that would allow students to use their phones during lunch and "
        "free periods only. Write a letter that argues for or against this rule, giving specific reasons."
    )
    texts = {f"service {n}": service for n in range(3)} | {f"phones {n}": phones for n in range(4)}
    texts["cars"] = (
        "Many experts believe that driverless cars will soon replace ordinary ones on our roads. Write an "
        "essay that explains whether you think that these cars should be developed, using evidence from "
        "the article."
    )
    assert sorted(map(len, scan(texts).groups)) == [3, 4]
