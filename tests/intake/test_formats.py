import pytest

from plagcheck.intake import Reading
from tests.intake.making import (
    ESSAY,
    WORD_XML,
    binary_word,
    compound_file,
    every_format,
    lines,
    links,
    open_document,
    pdf,
    read_all,
    read_one,
    run,
    slides,
    text_of,
    word_file,
    word_xml,
    workbook,
    zipped,
)


@pytest.mark.parametrize("rename", [str, lambda name: name.replace(".", "-"), lambda name: name + ".pdf"])
def test_an_essay_is_the_same_text_in_every_format_whatever_it_is_called(tmp_path, rename):
    files = {rename(name): content for name, content in every_format().items()}
    results = dict(zip(files, read_all(tmp_path, files), strict=True))
    assert {name: getattr(result, "text", result) for name, result in results.items()} == dict.fromkeys(
        files, ESSAY
    )
    assert not any(result.cautions for result in results.values())


def test_plain_text_in_any_usual_encoding_and_with_any_line_ends(tmp_path):
    french = "L’été dernier, nous avons visité le château où naquit ma grand-mère.\nÇa coûtait 5 € à peine."
    russian = "Прошлым летом мы ездили в деревню, где родилась моя бабушка.\nТам было очень тихо и спокойно."
    japanese = "去年の夏、私たちは祖母が生まれた村を訪ねました。\nそこはとても静かな場所でした。"
    cases = [(french, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")]
    cases += [(russian, "cp1251"), (russian, "koi8-r"), (russian, "utf-16-be"), (japanese, "shift_jis")]
    for line_end in ("\n", "\r\n", "\r"):
        files = {
            f"{n}.txt": text.replace("\n", line_end).encode(name) for n, (text, name) in enumerate(cases)
        }
        assert [reading.text for reading in read_all(tmp_path, files)] == [text for text, _ in cases]


def test_text_is_safe_to_store(tmp_path):
    files = {"a.txt": ESSAY + "\0", "a.html": "<p>one&#0;two&#xD800;three\x01</p>"}
    plain, page = read_all(tmp_path, files)
    assert plain.text == ESSAY
    assert page.text == "one\ufffdtwo\ufffdthree"
    assert read_one(tmp_path, "a\0b\udc80.txt", "").file == "a\ufffdb\ufffd.txt"


def test_word_with_changes_accepted_and_everything_once(tmp_path):
    box = f"<w:drawing><w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent></w:drawing>"
    choices = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    body = (
        f"<w:p>{run('Ke')}{run('pt ')}<w:ins>{run('added ')}</w:ins><w:del>{run('deleted ')}</w:del>"
        f"<w:moveFrom>{run('moved ')}</w:moveFrom><w:r><mc:AlternateContent>{choices}</mc:AlternateContent>"
        f"<w:instrText>PAGEREF x</w:instrText></w:r><w:moveTo>{run('moved.')}</w:moveTo></w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('Left')}</w:p></w:tc><w:tc><w:p>{run('Right')}</w:p></w:tc></w:tr>"
        f"<w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run('Deleted row')}</w:p></w:tc></w:tr></w:tbl>"
        f"<w:sdt><w:sdtContent><w:p><w:r><w:lastRenderedPageBreak/></w:r>{run('Overleaf.')}</w:p>"
        "</w:sdtContent></w:sdt>"
    )
    parts = {kind: f"<w:p>{run(kind)}</w:p>" for kind in ("footnotes", "comments", "header")}
    reading = read_one(tmp_path, "a.docx", word_xml(body, **parts))
    paragraphs = ["Kept added moved.", "In a box.", "Left", "Right", "Overleaf.", "footnotes", "header"]
    assert reading.text.split("\n\n") == paragraphs
    assert reading.page_starts == (0, reading.text.index("Overleaf"))


def test_word_whose_body_is_an_embedded_page(tmp_path):
    members = {
        "word/document.xml": f'<w:document {WORD_XML}><w:altChunk r:id="r0"/></w:document>',
        "word/_rels/document.xml.rels": links(("aFChunk", "/word/page.mht")),
        "word/page.mht": "MIME-Version: 1.0\nContent-Type: text/html\n"
        "Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9 soci=\nety</p>",
    }
    assert text_of(tmp_path, "a.docx", zipped(members)) == "Café society"


def test_binary_word(tmp_path):
    body = [("Kept ", 0), ("deleted ", 0x0800), ("secret", 0x083C), ("\x13LINK x\x14shown\x15.\r", 0)]
    reading = read_one(tmp_path, "a.doc", binary_word(body, "Note\r", "Comment\r", "Box\r"))
    assert reading.text == "Kept shown.\n\nBox\n\nNote"
    assert reading.cautions[0].excerpt == "secret"


def test_open_document(tmp_path):
    body = (
        "<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes><text:p>One<text:s/>"
        "<office:annotation><text:p>Comment</text:p></office:annotation><text:span>sentence</text:span>"
        "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Note</text:p>"
        "</text:note-body></text:note><draw:frame><text:p>Box</text:p></draw:frame> whole.</text:p>"
        "<text:h>Heading</text:h>"
    )
    assert text_of(tmp_path, "a.odt", open_document(body)) == "One sentence whole.\n\nBox\n\nHeading\n\nNote"


def test_rtf_without_deletions_or_comments(tmp_path):
    rtf = (
        r"{\rtf1\ansi Kept {\deleted gone \'e9\u233?{\b too} }{\revised added }\deleted gone\deleted0 and "
        r"{\*\annotation Comment}\deleted gone\plain last.}"
    )
    assert text_of(tmp_path, "a.rtf", rtf) == "Kept added and last."


def test_half_an_rtf_is_read_with_a_warning(tmp_path):
    reading = read_one(tmp_path, "a.rtf", r"{\rtf1 The {\b first} half")
    assert reading.text == "The first half" and "cut off" in reading.cautions[0].message


def test_slides_are_pages_in_the_order_shown(tmp_path):
    assert read_one(tmp_path, "a.pptx", slides("First", "Second")) == Reading("First\n\nSecond", (0, 7))


def test_markup_leaves_only_the_words(tmp_path):
    files = {
        "a.html": "<style>p{}</style><h1>Title</h1><p>A <b>bo</b>ld\n<del>old</del> <a href=x>link</a>"
        "<script>x()</script><!-- no --></p><table><tr><td>a<td>b</table>",
        "a.md": "# Title\n\nA **bo**ld\n[link](http://example.org)\n\n|a|b|\n|-|-|",
        "a.tex": "\\documentclass{article}\\usepackage{url}\\begin{document}\\section*{Title}\n"
        "A \\textbf{bo}ld % no\n\\href{http://example.org}{link}\\footnote{b}\\cite{x}\n\na\\end{document}",
    }
    assert [reading.text for reading in read_all(tmp_path, files)] == ["Title\n\nA bold link\n\na\n\nb"] * 3


def test_a_spreadsheet_can_be_read_as_a_document(tmp_path):
    assert text_of(tmp_path, "a.xlsx", workbook(Results=[["Trial", 3], ["Mass", 2.5]])) == "Trial 3\nMass 2.5"


def test_every_refusal_names_its_cause(tmp_path):
    cases = {
        "a.pdf": (pdf(lines("Secret"), encrypt="key"), "password", "password"),
        "a.docx": (compound_file({"EncryptedPackage": b""}), "password", "password"),
        "a.doc": (binary_word([("x", 0)], flags=0x100), "password", "password"),
        "a.odt": (open_document("", "<manifest><encryption-data/></manifest>"), "password", "password"),
        "b.docx": (word_file(" "), "no_text", "no text"),
        "b.pdf": (pdf(lines()), "no_text", "no text"),
        "a.txt": (" \r\n", "no_text", "no text"),
        "nothing.docx": (b"", "no_text", "no text"),
        "renamed.docx": (zipped({"Index/Document.iwa": "x"}), "unsupported", "Apple Pages"),
        "a.gdoc": ('{"doc_id": "1"}', "unsupported", "Google Docs"),
        "renamed.txt": ('{"": "", "doc_id": "1"}', "unsupported", "Google Docs"),
        "a.url": ("[InternetShortcut]\nURL=x", "unsupported", "link"),
        "a.heic": (b"\0\0\0\x18ftypheic", "unsupported", "JPEG"),
        "a.rar": (b"Rar!\x1a\x07\0", "unsupported", "Unpack"),
        "a.exe": (bytes(range(256)) * 4, "unsupported", "not known"),
        "c.docx": (word_file(ESSAY)[:9000], "damaged", "damaged"),
        "c.pdf": (b"%PDF-1.7\nnothing more", "damaged", "damaged"),
        "error.docx": ("403 Forbidden", "damaged", "damaged"),
        "headless.pdf": (pdf(lines("Text"))[20:], "damaged", "damaged"),
        "zeroes.docx": (bytes(5000), "damaged", "damaged"),
    }
    results = read_all(tmp_path, {name: content for name, (content, _, _) in cases.items()})
    for (name, (_, cause, words)), refusal in zip(cases.items(), results, strict=True):
        assert (refusal.file, refusal.cause) == (name, cause)
        assert words in refusal.reason


def test_latex_keeps_words_in_any_font_or_box_and_drops_every_kind_of_citation(tmp_path):
    source = (
        r"\texttt{one} \textsf{two} \mbox{three} \parbox[t]{3cm}{four} \verb|five| \parencite[p.~3]{key}"
        r"\Textcite{key}\citeauthor*{key}\cref{key} \begin{verbatim}six\end{verbatim} \bibitem{key} seven"
    )
    assert text_of(tmp_path, "a.tex", source).split() == [
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
    ]


@pytest.mark.parametrize("headers", ["To: a@example.org\nMIME-Version: 1.0", "MIME-Version: 1.0"])
def test_a_saved_email_is_refused_since_its_attachment_would_go_unread(tmp_path, headers):
    assert "saved email" in read_one(tmp_path, "mail.eml", f"{headers}\n\nMy essay is attached.").reason
