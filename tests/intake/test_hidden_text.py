import pytest
from reportlab.lib.utils import ImageReader

from tests.intake.making import binary_word, open_document, pdf, photo, read_one, run, slides, word_xml

WORDS = ["Nobody", "would", "notice", "anything", "wrong", "with", "this", "sentence."]
SENTENCE = " ".join(WORDS)
WHITE = '<w:color w:val="FFFFFF"/>'
STYLES = (
    f'<w:style w:styleId="Ghost"><w:rPr>{WHITE}</w:rPr></w:style>'
    '<w:style w:styleId="Heir"><w:basedOn w:val="Ghost"/></w:style>'
    '<w:style w:styleId="Banded"><w:tblStylePr>'
    '<w:tcPr><w:shd w:fill="203864"/></w:tcPr></w:tblStylePr></w:style>'
)


def hidden_excerpt(reading):
    (caution,) = reading.cautions
    assert caution.kind == "hidden_text"
    return caution.excerpt


@pytest.mark.parametrize(
    "look",
    [
        WHITE,
        '<w:color w:val="FDFDFD"/>',
        '<w:color w:val="auto" w:themeColor="background1"/>',
        '<w:rStyle w:val="Heir"/>',
        '<w:sz w:val="2"/>',
        "<w:vanish/>",
    ],
)
def test_word_letters_in_place_of_spaces_and_hidden_quotation_marks(tmp_path, look):
    runs = run("“", look) + run("x", look).join(map(run, WORDS)) + run("”", look)
    reading = read_one(tmp_path, "a.docx", word_xml(f"<w:p>{runs}</w:p>", styles=STYLES))
    assert reading.text == SENTENCE
    assert hidden_excerpt(reading).startswith("“ … x … x")


def test_word_hidden_letters_inside_a_word_leave_it_whole(tmp_path):
    body = f"<w:p>{run('Nobody no')}{run('q', '<w:vanish/>')}{run('tices')}</w:p>"
    assert read_one(tmp_path, "a.docx", word_xml(body)).text == "Nobody notices"


def test_word_white_text_on_something_dark_is_not_hidden(tmp_path):
    dark = '<w:shd w:val="clear" w:fill="203864"/>'
    white = run("Seen", WHITE)
    ways = [
        f"<w:tbl><w:tr><w:tc><w:tcPr>{dark}</w:tcPr><w:p>{white}</w:p></w:tc></w:tr></w:tbl>",
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Banded"/></w:tblPr>'
        f"<w:tr><w:tc><w:p>{white}</w:p></w:tc></w:tr></w:tbl>",
        f"<w:p><w:pPr>{dark}</w:pPr>{white}</w:p>",
        "<w:p>" + run("Seen", WHITE + '<w:highlight w:val="black"/>') + "</w:p>",
        f"<w:p><w:r><w:drawing><w:txbxContent><w:p>{white}</w:p></w:txbxContent></w:drawing></w:r></w:p>",
        "<w:p>" + run("Seen", '<w:vanish w:val="0"/>') + run(" ", WHITE) + "</w:p>",
        f'<w:p><w:r><w:drawing><w:anchor behindDoc="1"/></w:drawing></w:r></w:p><w:p>{white}</w:p>',
    ]
    reading = read_one(tmp_path, "a.docx", word_xml("".join(ways), styles=STYLES))
    assert reading.text.split() == ["Seen"] * len(ways)
    assert not reading.cautions


def test_a_document_of_nothing_but_hidden_text_says_so(tmp_path):
    refusal = read_one(tmp_path, "a.docx", word_xml(f"<w:p>{run(SENTENCE, WHITE)}</w:p>"))
    assert "hidden text" in refusal.reason


def in_rtf(look):
    runs = f"{{{look} x}}".join(WORDS)
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}"
    seen = r"\pard\cbpat2{\cf1 Seen}\par\trowd\clcbpat2\cellx900\pard\intbl{\cf1 Seen}\cell\row"
    return rf"{{\rtf1\ansi{colours}{{{look}\ldblquote}}{runs}\par{seen}}}"


def in_odt(look):
    styles = (
        f'<style text:name="Base"><text-properties {look}/></style>'
        '<style text:name="Ghost" text:parent-style-name="Base"/>'
        '<style text:name="White"><text-properties fo:color="#ffffff"/></style>'
        '<style text:name="Dark"><table-cell-properties fo:background-color="#203864"/></style>'
    )
    ghost, seen = '<text:span text:style-name="Ghost">{}</text:span>', '<p text:style-name="White">Seen</p>'
    body = f"<text:p>{ghost.format('“')}{ghost.format('x').join(WORDS)}</text:p>"
    body += f'<table-cell text:style-name="Dark">{seen}</table-cell><draw:frame>{seen}</draw:frame>'
    return open_document(body, styles=styles)


def in_doc(look):
    runs = [("“", look), *[run for word in WORDS for run in ((word, 0), ("x", look))][:-1]]
    return binary_word([*runs, ("\r", 0), ("Seen\x07Seen", b"\x42\x2a\x08")])


@pytest.mark.parametrize(
    ("make", "look"),
    [
        *[(in_rtf, look) for look in (r"\cf1", r"\v", r"\fs2")],
        *[(in_odt, look) for look in ('fo:color="#fefefe"', 'text:display="none"', 'fo:font-size="1pt"')],
        *[(in_doc, look) for look in (b"\x70\x68\xff\xff\xff\0", 0x083C, b"\x43\x4a\x02\0")],
    ],
)
def test_other_word_processors_hide_text_alike_but_not_on_something_dark(tmp_path, make, look):
    reading = read_one(tmp_path, "essay", make(look))
    assert reading.text.split() == [*WORDS, "Seen", "Seen"]
    assert hidden_excerpt(reading).startswith("“ … x … x")


HIDE_IN_PDF = {
    "white": lambda text: text.setFillGray(1),
    "transparent": lambda text: text.setFillAlpha(0),
    "unpainted": lambda text: text.setTextRenderMode(3),
    "tiny": lambda text: text.setFont("Helvetica", 1),
}


@pytest.mark.parametrize("how", HIDE_IN_PDF)
def test_pdf_letters_in_place_of_spaces(tmp_path, how):
    def page(canvas):
        x = 72
        for word in WORDS:
            canvas.drawString(x, 700, word)
            x += canvas.stringWidth(word)
            canvas.saveState()
            text = canvas.beginText(x, 700)
            HIDE_IN_PDF[how](canvas if how == "transparent" else text)
            text.textOut("i")
            canvas.drawText(text)
            canvas.restoreState()
            x += 3

    reading = read_one(tmp_path, "a.pdf", pdf(page))
    assert reading.text == SENTENCE
    assert hidden_excerpt(reading).startswith("i … i")


def test_pdf_white_text_is_hidden_only_off_the_dark_box(tmp_path):
    def page(canvas):
        canvas.rect(50, 690, 400, 40, fill=1)
        canvas.setFillGray(1)
        canvas.drawString(72, 700, SENTENCE)
        canvas.drawString(72, 500, "Filler to water it down")

    reading = read_one(tmp_path, "a.pdf", pdf(page))
    assert (reading.text, hidden_excerpt(reading)) == (SENTENCE, "Filler to water it down")


def test_the_invisible_text_of_a_scan_is_its_text(tmp_path):
    def page(canvas):
        canvas.drawImage(ImageReader(photo(SENTENCE)), 0, 0, 595, 842)
        canvas.drawString(72, 500, SENTENCE, mode=3)

    reading = read_one(tmp_path, "a.pdf", pdf(page))
    assert (reading.text, reading.cautions) == (SENTENCE, ())


def test_white_letters_in_a_web_page(tmp_path):
    page = '<span style="color: #ffffff">x</span>'.join(WORDS)
    assert read_one(tmp_path, "a.html", page).text == SENTENCE
    on_black = read_one(tmp_path, "a.html", '<body bgcolor="black"><p style="color:white">Seen</p>')
    assert (on_black.text, on_black.cautions) == ("Seen", ())


def slide_run(text, look):
    """To stand within the text of one of `slides`."""
    return f"</t></r><r>{look}<t>{text}</t></r><r><t>"


SLIDE_WHITE = '<rPr><solidFill><srgbClr val="FFFFFF"/></solidFill></rPr>'


@pytest.mark.parametrize(
    "look",
    [
        SLIDE_WHITE,
        '<rPr><solidFill><schemeClr val="bg1"/></solidFill></rPr>',
        '<rPr><solidFill><srgbClr val="000000"><alpha val="0"/></srgbClr></solidFill></rPr>',
        "<rPr><noFill/></rPr>",
        '<rPr sz="100"/>',
    ],
)
def test_slide_letters_in_place_of_spaces_and_hidden_quotation_marks(tmp_path, look):
    text = slide_run("“", look) + slide_run("x", look).join(WORDS) + slide_run("”", look)
    reading = read_one(tmp_path, "a.pptx", slides(text))
    assert reading.text == SENTENCE
    assert hidden_excerpt(reading).startswith("“ … x … x")


@pytest.mark.parametrize("pieces", [[SENTENCE], list(SENTENCE)], ids=["whole", "letter by letter"])
def test_white_text_on_a_slide_shows(tmp_path, pieces):
    reading = read_one(tmp_path, "a.pptx", slides("".join(slide_run(piece, SLIDE_WHITE) for piece in pieces)))
    assert (reading.text, reading.cautions) == (SENTENCE, ())
