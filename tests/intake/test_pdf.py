import textwrap

from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.pdf_rtl import SPACE, reading_order
from tests.intake.making import ESSAY, OTHER_ESSAY, THIRD_ESSAY, lines, pdf, read_one, text_of, typeset


def test_pages_are_marked_and_a_sentence_runs_on_past_the_page_number(tmp_path):
    reading = read_one(tmp_path, "a.pdf", typeset(ESSAY))
    assert reading.text == ESSAY
    assert len(reading.page_starts) >= 2
    assert all(reading.text[start - 1].isspace() for start in reading.page_starts[1:])


def test_a_running_header_is_read_once(tmp_path):
    def page(body):
        return lambda canvas: (canvas.drawString(72, 810, "Ana Ruiz, English 9"), lines(*body)(canvas))

    wrapped = textwrap.wrap(OTHER_ESSAY, 70)
    text = text_of(tmp_path, "a.pdf", pdf(page(wrapped[:3]), page(wrapped[3:])))
    assert text == f"Ana Ruiz, English 9\n\n{OTHER_ESSAY}"


def test_line_end_hyphens_are_mended_but_compounds_keep_theirs(tmp_path):
    page = lines(
        "The committee gave its full consid-",
        "eration to the plan of the well-",
        "known architect and the Anglo-",
        "Saxon tower, a two-storey and two-",
        "storey house.",
    )
    assert text_of(tmp_path, "a.pdf", pdf(page)) == (
        "The committee gave its full consideration to the plan of the well-known architect and the "
        "Anglo-Saxon tower, a two-storey and two-storey house."
    )


def test_ligatures_and_soft_hyphens_become_plain_letters():
    draft = Draft()
    draft.add("The ﬁrst oﬃce, op\xadtional x²")
    assert draft.finish().text == "The first office, optional x²"


def test_columns_are_read_in_order_however_they_were_drawn(tmp_path):
    left, right = textwrap.wrap(OTHER_ESSAY, 40), textwrap.wrap(THIRD_ESSAY, 40)
    title = lines("Two essays side by side, under one title that runs across both of their columns", y=800)

    def in_order(canvas):
        for draw in (title, lines(*left), lines(*right, x=320)):
            draw(canvas)

    def row_by_row(canvas):
        title(canvas)
        for row in range(max(len(left), len(right))):
            lines(*left[row : row + 1], y=760 - 15 * row)(canvas)
            lines(*right[row : row + 1], x=320, y=760 - 15 * row)(canvas)

    for page in (in_order, row_by_row):
        words = text_of(tmp_path, "a.pdf", pdf(page)).split()
        assert " ".join(words).endswith(f"columns {OTHER_ESSAY} {THIRD_ESSAY}")


def test_a_heading_keeps_its_own_line(tmp_path):
    page = lines(*textwrap.wrap(OTHER_ESSAY, 80), "References", *textwrap.wrap(THIRD_ESSAY, 80))
    assert "\nReferences\n" in text_of(tmp_path, "a.pdf", pdf(page))


def test_answers_typed_into_a_worksheet_are_read_and_comments_are_not(tmp_path):
    def page(canvas):
        canvas.drawString(72, 760, "Why do bees dance?")
        canvas.acroForm.textfield(value="To vote.", name="one", x=72, y=700)
        canvas.freeTextAnnotation("In a box.", "/Helv 12 Tf", Rect=(72, 600, 300, 650))
        canvas.textAnnotation("A comment.", Rect=(72, 500, 90, 520))

    assert text_of(tmp_path, "a.pdf", pdf(page)) == "Why do bees dance?\n\nTo vote.\n\nIn a box."


def test_a_right_to_left_line_is_ordered_by_place():
    """As PDFium gives "سلام 25 في": its last word first, and the lam-alef ligature turned round."""
    text, lefts = "في 25 سالم", [10, 0, 0, 30, 40, 0, 80, 70, 70, 60]
    order = reading_order(text, range(len(text)), lambda index: (lefts[index], lefts[index] + 10, 0, 12))
    assert "".join(" " if index == SPACE else text[index] for index in order) == "سلام 25 في"
