"""Drafts, questions, sources and the archive."""

import pytest

from similarity import Document, Index, Work, archive_candidates, scan

from .texts import Writer, couples, named, warnings


def work(*texts, role="submission", students=()):
    return Work(tuple(Document(f"file{n}", text) for n, text in enumerate(texts)), role, frozenset(students))


def with_archive(texts, old):
    names = archive_candidates(texts.values(), [Index.build(old)])
    return scan(texts | {name: work(old[name], role="archive") for name in names})


def answers(**texts):
    return Work(tuple(Document(question, text, question) for question, text in texts.items()))


@pytest.mark.parametrize("role", ["submission", "archive"])
def test_drafts_neither_match_each_other_nor_make_text_look_common(writer, role):
    passage = writer.text(50)
    essay = writer.around(passage)
    drafts = work(*(f"{essay} {writer.text(20)}" for _ in range(8)), role=role)
    report = scan(writer.essays(8) | {"ana": drafts, "ben": writer.around(passage)})
    (pair,) = report.pairs
    assert named([pair]) == couples("ana ben")
    assert (len(pair.passages), pair.words, report.common_passages) == (1, 50, [])
    assert min(pair.share_a, pair.share_b) > 0.12


def test_other_files_add_their_own_passages(writer):
    first, second = writer.text(90), writer.text(50)
    ana = work(writer.around(first), writer.around(second))
    (pair,) = scan({"ana": ana, "ben": writer.around(first) + " " + writer.around(second)}).pairs
    sides = [found.a if pair.a == "ana" else found.b for found in pair.passages]
    assert sorted((side.document, side.words) for side in sides) == [("file0", 90), ("file1", 50)]
    assert pair.words == 140


def test_own_earlier_work_is_listed_apart(writer):
    essay = writer.text()
    texts = {"final": work(essay, students=["ana"]), "draft": work(essay, role="archive", students=["ana"])}
    report = scan(writer.essays(4) | texts)
    assert (report.pairs, report.groups) == ([], [])
    assert [(pair.a, pair.b) for pair in report.own_work] == [("final", "draft")]
    assert max(submission.highest_score for submission in report.submissions) < 0.2


def test_archive_is_not_compared_with_archive(writer):
    essay = writer.text()
    report = scan(
        writer.essays(3) | {"old": work(essay, role="archive"), "older": work(essay, role="archive")}
    )
    assert report.pairs == []
    assert (
        [submission.name for submission in report.submissions]
        == report.vectors.names
        == ["s000", "s001", "s002"]
    )


@pytest.mark.parametrize("role", ["source", "archive"])
def test_an_origin_is_named_even_when_most_of_the_class_copied_it(writer, role):
    passage = writer.text(50)
    copiers = {f"copy{n}": writer.around(passage) for n in range(60)}
    report = scan(writer.essays(5) | copiers | {"article": work(writer.around(passage), role=role)})
    assert {(pair.a, pair.b) for pair in report.pairs} == {(name, "article") for name in copiers}
    assert all(pair.words >= 50 for pair in report.pairs)


def test_each_question_is_compared_apart(writer):
    texts = writer.essays(6, 80)
    one, two, three, four, five, six = texts.values()
    report = scan(
        {
            "ana": answers(q1=one, q2=two, q3="Paris"),
            "ben": answers(q1=two, q2=three, q3="Paris"),
            "cy": answers(q1=four, q2=three, q3="Paris"),
            "dee": answers(q1=five, q2=six),
            "model": work(six, role="source"),
        }
    )
    assert named(report.pairs) == couples("ben cy", "dee model")
    assert {found.a.document for pair in report.pairs for found in pair.passages} == {"q2"}
    assert report.vectors.cosine("ana", "ben") < 0.5
    assert all(term in three + six for pair in report.pairs for term in pair.terms)
    assert warnings(report) == {name: ["too_short"] for name in ("ana", "ben", "cy")}


def test_nothing_to_compare():
    assert scan({}).submissions == []
    assert scan({"old": work("text", role="archive")}).submissions == []
    assert warnings(scan({"ana": Work(())})) == {"ana": ["too_short"]}


def test_the_index_names_lifted_and_reworded_texts_only(writer):
    passage, handout = writer.text(50), writer.text(100)
    old = writer.essays(300) | {"lifted": writer.around(passage), "reading": writer.around(handout)}
    names = list(old)
    stored = [Index.build({name: old[name] for name in names[n::3]}).to_bytes() for n in range(3)]
    texts = [writer.around(passage), writer.reword(old["s007"], 0.35), writer.around(handout), writer.text()]
    indexes = map(Index.from_bytes, stored)
    assert archive_candidates(texts, indexes, handouts=[handout], background_words=0) == ["lifted", "s007"]
    assert archive_candidates([], [Index.build({})]) == archive_candidates(texts, []) == []


def test_a_reading_that_many_archived_essays_quote_from_is_no_secret_between_two():
    writer = Writer(2)
    reading = writer.words(40)
    old = {f"old{n}": writer.around(" ".join(reading[n % 29 :][:12])) for n in range(58)}
    old |= writer.essays(200) | {"long quotation": writer.around(" ".join(reading))}
    texts = {f"new{name}": text for name, text in writer.essays(20).items()}
    texts["honest"] = writer.around(" ".join(reading))

    def flagged(**choice):
        names = archive_candidates(texts.values(), [Index.build(old)], **choice)
        return scan(texts | {name: work(old[name], role="archive") for name in names}).pairs

    assert flagged(background_words=0)
    assert not flagged()
    assert not flagged(background_words=40_000)


def test_an_index_built_on_an_earlier_one_equals_a_fresh_one(writer):
    texts = writer.essays(6) | {"empty": ""}
    earlier = Index.build({"gone": writer.text(), "empty": "", "s001": texts["s001"], "s004": texts["s004"]})
    assert Index.build(texts, earlier).to_bytes() == Index.build(texts).to_bytes()


def test_last_years_cover_sheet_flags_nobody(writer):
    cover = writer.text(60)
    old = {f"old{name}": f"{cover} {text}" for name, text in writer.essays(40).items()}
    texts = {name: f"{cover} {text}" for name, text in writer.essays(10).items()} | {"copy": old["olds030"]}
    assert named(with_archive(texts, old).pairs) == couples("copy olds030")


@pytest.mark.parametrize("holders", [1, 2, 3])
def test_last_years_cover_sheet_is_listed_and_flags_nobody_when_few_still_use_it(writer, holders):
    cover = writer.text(80)
    old = {f"old{name}": f"{cover} {text}" for name, text in writer.essays(30).items()}
    covered = {f"covered{n}": f"{cover} {writer.text()}" for n in range(holders)}
    report = with_archive(writer.essays(10) | covered, old)
    assert report.pairs == []
    assert [passage.submissions for passage in report.common_passages] == [sorted(covered)]


@pytest.mark.parametrize("holders", [1, 2, 5, 8])
def test_a_paragraph_that_has_gone_round_for_years_is_flagged(writer, holders):
    paragraph = writer.text(100)
    ring = {
        f"ring{n}": f"{writer.text(40 * n)} {paragraph} {writer.text(300 - 40 * n)}" for n in range(holders)
    }
    old = {f"old{name}": text for name, text in writer.essays(60).items()} | ring
    report = with_archive(writer.essays(20) | {"copy": writer.around(paragraph)}, old)
    assert {(pair.a, pair.b) for pair in report.pairs} == {("copy", name) for name in ring}


@pytest.mark.parametrize("form", ["{cover} {text}", "{text} {cover}"])
def test_a_small_seminars_old_cover_sheet_is_known_by_its_place(writer, form):
    cover = writer.text(80)
    old = {f"old{n}": form.format(cover=cover, text=writer.text(200 + 30 * n)) for n in range(5)}
    old |= {f"other{name}": text for name, text in writer.essays(40).items()}
    report = with_archive(writer.essays(10) | {"new": form.format(cover=cover, text=writer.text())}, old)
    assert report.pairs == []
    assert [passage.submissions for passage in report.common_passages] == [["new"]]


def test_changing_partners_do_not_make_one_author_of_an_archived_class(writer):
    cover = writer.text(80)
    partners = [(f"s{n}", f"s{(n + 1) % 12}") for n in range(12)]
    old = {f"{a}+{b}": work(f"{cover} {writer.text()}", role="archive", students=[a, b]) for a, b in partners}
    assert scan(writer.essays(10) | {"new": f"{cover} {writer.text()}"} | old).pairs == []


def test_earlier_group_work_does_not_hide_a_common_passage(writer):
    passage = writer.text(100)
    texts = {f"s{n}": work(writer.around(passage), students=[f"s{n}"]) for n in range(5)}
    for name, members in (("first", ["s0", "s1"]), ("second", ["s2", "s3", "s4"])):
        texts[name] = work(writer.around(passage), role="archive", students=members)
    [common] = scan(writer.essays(7) | texts).common_passages
    assert common.submissions == [f"s{n}" for n in range(5)]


def test_two_classmates_in_a_tiny_class_stay_flagged_beside_two_earlier_holders(writer):
    passage = writer.text(120)
    old = {f"old{n}": work(writer.around(passage), role="archive") for n in range(2)}
    report = scan(writer.essays(2) | {name: writer.around(passage) for name in "ab"} | old)
    assert named(report.pairs) == couples("a b", "a old0", "a old1", "b old0", "b old1")


def test_two_students_own_drafts_do_not_make_what_they_share_look_common(writer):
    passage = writer.text(40)
    texts = writer.essays(3) | {name: writer.around(passage) for name in ("Ana", "Ben")}
    finals = {name: work(text, students=[name]) for name, text in texts.items()}
    drafts = {f"{name} draft": work(text, role="archive", students=[name]) for name, text in texts.items()}
    report = scan(finals | drafts)
    assert ("Ana", "Ben") in {tuple(sorted((pair.a, pair.b))) for pair in report.pairs}
    assert report.common_passages == []


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-3], lambda data: b"", lambda data: data.replace(b'"version": ', b'"version":9')],
)
def test_a_damaged_or_foreign_index_is_refused(writer, damage):
    with pytest.raises(ValueError):
        Index.from_bytes(damage(Index.build(writer.essays(2)).to_bytes()))


def test_a_file_beside_one_question_answers_it_whatever_the_letter_case(writer):
    one, two = writer.text(), writer.text()
    texts = {"a": answers(Essay=one), "b": answers(essay=one), "c": answers(Essay=two), "late": two}
    report = scan(texts)
    assert named(report.pairs) == couples("a b", "c late")
    assert not any(submission.warnings for submission in report.submissions)


def test_a_file_beside_one_question_is_still_compared_with_the_whole_archive(writer):
    old = Work((Document("answer", text := writer.text(), "Response"),), "archive")
    assert named(scan({"a": answers(Essay=writer.text()), "late": text, "old": old}).pairs) == couples(
        "late old"
    )


def test_a_file_beside_several_questions_is_compared_with_each(writer):
    one, two, three, four = writer.essays(4, 80).values()
    texts = {"a": answers(q1=one, q2=two), "b": answers(q1=two, q2=three), "c": answers(q1=four)}
    report = scan(texts | {"late": f"{one} {writer.text(80)} {three}"})
    assert named(report.pairs) == couples("a late", "b late")
    assert not any(submission.warnings for submission in report.submissions)


@pytest.mark.parametrize("count", [1, 3])
def test_spreadsheets_with_different_headers_are_compared(writer, count):
    def form(header, *first):
        texts = [*first, *(writer.text(80) for _ in range(count))]
        return answers(**{f"{header} {number}": texts[number] for number in range(count)})

    copied = writer.text(80)
    morning = {f"am{n}": form("Question") for n in range(5)} | {"ana": form("Question", copied)}
    afternoon = {f"pm{n}": form("Q") for n in range(5)} | {"ben": form("Q", copied)}
    assert named(scan(morning | afternoon).pairs) == couples("ana ben")


def test_headers_that_differ_are_compared_despite_a_shared_one_or_a_student_in_both(writer):
    copied = writer.text(80)
    texts = {f"am{n}": answers(q1=writer.text(80), q2=writer.text(80)) for n in range(4)}
    texts |= {f"pm{n}": answers(q1=writer.text(80), second=writer.text(80)) for n in range(4)}
    texts["resit"] = answers(q1=writer.text(80), q2=writer.text(80), second=writer.text(80))
    texts |= {
        "ana": answers(q1=writer.text(80), q2=copied),
        "ben": answers(q1=writer.text(80), second=copied),
    }
    [pair] = scan(texts).pairs
    assert (named([pair]), pair.share_a, pair.cosine) == (couples("ana ben"), 0.5, 1)


def test_last_years_answers_are_compared_under_a_reworded_header(writer):
    texts = {f"s{n}": answers(q1=writer.text(80), q2=writer.text(80)) for n in range(4)}
    old = Work((Document("old", texts["s1"].documents[1].text, "Question 2"),), "archive")
    assert named(scan(texts | {"old": old}).pairs) == couples("s1 old")


def test_another_spreadsheet_changes_nothing_within_a_question(writer):
    prefilled, passage = writer.text(75), writer.text(40)
    texts = {
        f"s{n}": answers(q1=f"{prefilled} {writer.text()}", q2=writer.around(passage * (n < 2)), q3="Paris")
        for n in range(10)
    }
    alone = scan(texts)
    beside = scan(texts | {f"other{n}": answers(essay=writer.text()) for n in range(25)})
    assert named(alone.pairs) == couples("s0 s1")
    assert [(p.score, p.passages) for p in beside.pairs] == [(p.score, p.passages) for p in alone.pairs]
    assert (beside.common_passages, warnings(beside)) == (alone.common_passages, warnings(alone))
    assert [s.words for s in beside.submissions[:10]] == [s.words for s in alone.submissions]
