import csv
import io

import pytest

from plagcheck.intake import Columns, Student, gather
from tests.essays import essay
from tests.intake.making import (
    OTHER_ESSAY,
    THIRD_ESSAY,
    compound_file,
    files_by_author,
    gathered,
    texts_of,
    workbook,
)

CHLOE = 'She said "non"; then, after a pause,\nshe left the café for good.'
QUESTION = "Should every student have to do community service before leaving school?"
QUIZ = [
    ["Last name", "First name", "Email address", "Completed", "Question 1", "Response 1", "Right answer 1"],
    ["Ruiz", "Ana", "ana@example.org", "4 March 2026 9:26 PM", QUESTION, OTHER_ESSAY, THIRD_ESSAY],
    ["Martin", "Chloé", "chloe@example.org", "4 March 2026 9:27 PM", QUESTION, CHLOE, THIRD_ESSAY],
]
ANSWERS = [("Ana Ruiz", "Response 1", OTHER_ESSAY), ("Chloé Martin", "Response 1", CHLOE)]


def as_csv(rows, **options):
    buffer = io.StringIO()
    csv.writer(buffer, **options).writerows(rows)
    return buffer.getvalue()


def answers(result):
    pairs = zip(result.items, texts_of(result), strict=True)
    return [(item.author.name, item.question, text) for item, text in pairs]


def cut(tmp_path, rows, **options):
    return gathered(tmp_path, {"quiz.csv": as_csv(rows)}, **options)


TITLED = [["Year 9 quiz, March"], ["Name:", "Community service"], [], *QUIZ[:2], [""] * 7, QUIZ[2], []]
SAVED_AS = {
    "plain.csv": as_csv(QUIZ),
    "semicolons.csv": as_csv(QUIZ, delimiter=";").encode("cp1252"),
    "hint.csv": "sep=;\r\n" + as_csv(QUIZ, delimiter=";"),
    "unicode.txt": as_csv(QUIZ, delimiter="\t").encode("utf-16"),
    "old mac.CSV": as_csv(QUIZ, lineterminator="\r", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "titled.csv": as_csv(TITLED),
    "titled.xlsx": workbook(Quiz=[["", *row] for row in TITLED], Empty=[]),
    "no extension": workbook(Quiz=QUIZ),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_quiz_gives_the_same_answers_however_it_was_saved(tmp_path, name):
    result = gathered(tmp_path, {name: SAVED_AS[name]})
    assert answers(result) == ANSWERS
    assert result.items[0].author.students == (Student("Ana Ruiz", "ana@example.org"),)
    assert (result.items[0].sheet, str(result.items[0].submitted_at)) == (name, "2026-03-04 21:26:00")
    assert not result.refusals


def test_headers_in_an_unknown_language_are_judged_by_their_cells(tmp_path):
    rows = [["Oppilas", "Osoite", "Kysymys 1", "Vastaus 1"]]
    rows += [[f"{first} {last}", email, QUESTION, text] for last, first, email, _, _, text, _ in QUIZ[1:]]
    assert cut(tmp_path, rows).sheets[0].columns == Columns((0, 1), (3,))


def test_a_form_has_a_question_for_each_column_of_prose(tmp_path):
    rows = [
        ["Timestamp", "Username", "Year", "Why?", "Why?"],
        ["2026/03/04 9:26:05 PM GMT", "ana@example.org", "9", OTHER_ESSAY, THIRD_ESSAY],
        ["2026/03/04 9:27:05 PM GMT", "ben@example.org", "9", CHLOE, OTHER_ESSAY],
    ]
    assert [answer[:2] for answer in answers(cut(tmp_path, rows))] == [
        (email, question)
        for email in ("ana@example.org", "ben@example.org")
        for question in ("Why?", "Why? (5)")
    ]


@pytest.mark.parametrize("separator", ",;\t")
def test_prose_is_not_mistaken_for_separators_or_for_marking(tmp_path, separator):
    rows = [["Who", "Comment on the bees", "Why?", "Why? [Feedback]"]]
    rows += [["Ana Ruiz", OTHER_ESSAY, THIRD_ESSAY, CHLOE], ["Ben Okafor", THIRD_ESSAY, CHLOE, OTHER_ESSAY]]
    result = gathered(tmp_path, {"a.csv": as_csv(rows, delimiter=separator)})
    assert result.sheets[0].columns == Columns((0,), (1, 2))


def test_attempts_share_an_id_and_a_blank_row_is_listed(tmp_path):
    namesake = ["Ruiz", "Ana", "other@example.org", *QUIZ[1][3:]]
    blank = ["Okafor", "Ben", "ben@example.org", "-", QUESTION, "-", "-"]
    result = cut(tmp_path, [*QUIZ[:2], QUIZ[1], namesake, blank])
    assert files_by_author(result) == {
        "Ana Ruiz (ana@example.org)": ["Response 1 (2).txt", "Response 1.txt"],
        "Ana Ruiz (other@example.org)": ["Response 1.txt"],
    }
    assert [refusal.file for refusal in result.refusals] == ["quiz.csv/Ben Okafor"]


def test_rows_with_only_a_name_in_common_stay_apart(tmp_path):
    result = cut(tmp_path, [["Name", "Essay"], ["Ana Ruiz", OTHER_ESSAY], ["Ana Ruiz", OTHER_ESSAY]])
    assert list(files_by_author(result)) == ["Ana Ruiz (row 1)", "Ana Ruiz (row 2)"]
    assert "several rows for Ana Ruiz" in result.notes[0]


def test_correcting_the_answer_columns_keeps_the_authors(tmp_path):
    rows = [
        ["Name", "One", "Two"],
        ["Ana Ruiz", OTHER_ESSAY, THIRD_ESSAY],
        ["Ben Okafor", CHLOE, OTHER_ESSAY],
    ]
    corrected = cut(tmp_path, rows, columns={"quiz.csv": Columns((0,), (2,))})
    assert {item.author for item in corrected.items} == {item.author for item in cut(tmp_path, rows).items}


def test_a_row_for_each_answer(tmp_path):
    rows = [[who, question, CHLOE + who] for who in ("Ana", "Ben") for question in ("Q1", "Q2")]
    result = cut(tmp_path, [["Student", "Question", "Answer"], *rows])
    assert files_by_author(result) == {"Ana": ["Q1.txt", "Q2.txt"], "Ben": ["Q1.txt", "Q2.txt"]}


def test_shuffled_questions_are_compared_by_their_wording(tmp_path):
    rows = [
        ["Name", "Question 1", "Response 1", "Question 2", "Response 2"],
        ["Ana", "Bees?", OTHER_ESSAY, "Cellos?", THIRD_ESSAY],
        ["Ben", "Cellos?", THIRD_ESSAY, "Bees?", OTHER_ESSAY],
    ]
    assert {answer[1:] for answer in answers(cut(tmp_path, rows))} == {
        ("Bees?", OTHER_ESSAY),
        ("Cellos?", THIRD_ESSAY),
    }


def test_tables_without_a_header_or_without_names(tmp_path):
    assert list(files_by_author(cut(tmp_path, [["Ana Ruiz", CHLOE], ["Ben Okafor", CHLOE]]))) == [
        "Ana Ruiz",
        "Ben Okafor",
    ]
    assert list(files_by_author(cut(tmp_path, [["Answer"], [CHLOE], [OTHER_ESSAY]]))) == ["Row 1", "Row 2"]


def test_unquoted_commas_lose_nothing(tmp_path):
    result = gathered(tmp_path, {"a.csv": "Name,Answer\nAna,One, two, three\nBen,Four"})
    assert texts_of(result) == ["One, two, three", "Four"]
    shifted = gathered(tmp_path, {"a.csv": "Name,Answer,Mark\nAna,One, two,3\nBen,Four,5"})
    assert "Row 1 under the header has more cells" in shifted.refusals[0].reason


def test_each_worksheet_can_be_corrected_on_its_own(tmp_path):
    result = gathered(tmp_path, {"book.xlsx": workbook(Quiz=QUIZ, Marks=[["Name", "Mark"], ["Ana", "Good"]])})
    assert answers(result) == ANSWERS
    marks = result.sheets[1]
    assert (marks.file.name, marks.headers, marks.columns) == (
        "book.xlsx [Marks]",
        ("Name", "Mark"),
        Columns((), ()),
    )
    assert [refusal.file for refusal in result.refusals] == [marks.file.name]
    corrected = gather([marks.file], tmp_path, columns={marks.file.name: Columns((0,), (1,))})
    assert answers(corrected) == [("Ana", "Mark", "Good")]


def test_spreadsheets_that_cannot_be_read_say_why(tmp_path):
    files = {
        "cut.csv": as_csv(QUIZ)[: as_csv(QUIZ).index("after a pause")],
        "stray.csv": 'Name,Answer\nAna,"Unclosed\nBen,"His, quoted"\n',
        "locked.xlsx": compound_file({"EncryptedPackage": b""}),
        "empty.csv": "\n,,\n",
    }
    assert [refusal.cause for refusal in gathered(tmp_path, files).refusals] == [
        "damaged",
        "damaged",
        "password",
        "no_text",
    ]


def test_an_essay_that_starts_like_a_table_stays_an_essay(tmp_path):
    essay = f"Name, Ana Ruiz\n{OTHER_ESSAY}\n{THIRD_ESSAY}"
    assert texts_of(gathered(tmp_path, {"essay.txt": essay})) == [essay]


@pytest.mark.parametrize("own_answers", [0, 1, 4])
def test_an_answer_that_most_have_copied_is_compared_or_else_named(tmp_path, own_answers):
    rows = [
        [f"Pupil {n}", essay(n), essay(f"own {n}" if n < own_answers else "passed around")] for n in range(24)
    ]
    result = gathered(tmp_path, {"form.csv": as_csv([["Name", "Why Rome?", "Why war?"], *rows])})
    assert result.sheets[0].columns.answers == ((1, 2) if own_answers else (1,))
    assert ["“Why war?” in form.csv was not compared" in note for note in result.notes] == [True] * (
        not own_answers
    )


@pytest.mark.parametrize("each", [3, 12])
def test_a_long_prompt_that_only_one_chose_is_still_no_answer(tmp_path, each):
    rows = [[f"Pupil {n}", essay(f"prompt {n // each}", 3), essay(n)] for n in range(2 * each + 1)]
    result = gathered(tmp_path, {"form.csv": as_csv([["Name", "Which did you choose?", "Essay"], *rows])})
    assert result.sheets[0].columns.answers == (2,)


def test_a_name_on_two_worksheets_brings_a_note(tmp_path):
    sheets = {title: [["Name", "Essay"], ["Ana Ruiz", essay(title)]] for title in ("Draft", "Final")}
    (note,) = gathered(tmp_path, {"book.xlsx": workbook(**sheets)}).notes
    assert "several rows for Ana Ruiz" in note
