"""Builds the files that the tests read. The essays are model-written."""

import io
import shutil
import struct
import zipfile
from collections import defaultdict
from uuid import uuid4

import docx
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

from plagcheck.intake import File, Reading, display_names, gather, read

ESSAY = (
    "The harbour at dawn belongs to the gulls and to the few men who still mend their own nets. My uncle "
    "was one of them, and he taught me that a knot is only as good as the patience of whoever tied it.\n\n"
    "When the cannery closed, the town lost more than wages. It lost the whistle that told children when "
    "to come home, the smell of brine on the main street, and a reason for young people to stay.\n\n"
    "Some say that tourism has saved us. I think it has merely rented us, one summer at a time, and that "
    "a place which cannot feed itself in February has not been saved from anything at all."
)
OTHER_ESSAY = (
    "Bees decide where to live by holding something like an election. Scouts inspect hollow trees, return "
    "to the swarm and dance for as long as they feel their discovery deserves. Rival dancers never argue; "
    "they simply tire sooner when their site is poor. Within two days nearly every scout points the same "
    "way, and thousands of insects leave together. Committees could learn from such modest voters."
)
THIRD_ESSAY = (
    "Learning the cello at forty means being worse than any child in the room. Fingers refuse to stretch, "
    "the bow skates sideways, and neighbours begin to smile with pity. Yet one evening a single low note "
    "rings true, through the floor and up into your ribs, and suddenly six months of scraping seem a fair "
    "price. Adults forget how pleasant slow progress can be when nobody is keeping score."
)
WORD_XML = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


def stored(folder, name, content):
    """A file as the web app stores it: under a generated name."""
    path = folder / uuid4().hex
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return File(name, path)


def read_all(folder, contents, **options):
    return list(read([stored(folder, name, content) for name, content in contents.items()], **options))


def read_one(folder, name, content, **options):
    return read_all(folder, {name: content}, **options)[0]


def text_of(folder, name, content):
    result = read_one(folder, name, content)
    assert isinstance(result, Reading), result
    return result.text


def gathered(folder, contents, **options):
    files = [stored(folder, name, content) for name, content in contents.items()]
    return gather(files, folder / "scratch", **options)


def exported(folder, members, name="export.zip", **options):
    return gathered(folder, {name: zipped(members)}, **options)


def files_by_author(result):
    names = display_names(item.author for item in result.items)
    found = defaultdict(list)
    for item in result.items:
        found[names[item.author.key]].append(item.file.name)
    return {name: sorted(files) for name, files in found.items()}


def texts_of(result):
    return [reading.text for reading in read([item.file for item in result.items])]


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def word_file(text):
    document = docx.Document()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    return saved(document)


def links(*parts):
    """A relationships part, from (kind, target) pairs, with the ids r0, r1 and so on."""
    rows = (f'<Relationship Id="r{n}" Type="x/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(parts))
    return f"<Relationships>{''.join(rows)}</Relationships>"


def word_xml(body, **parts):
    """A DOCX from the XML of its body, and of other parts such as `styles` and `footnotes`."""
    members = {f"word/{kind}.xml": f"<w:{kind} {WORD_XML}>{xml}</w:{kind}>" for kind, xml in parts.items()}
    members["word/_rels/document.xml.rels"] = links(*((kind, f"{kind}.xml") for kind in parts))
    members["word/document.xml"] = f"<w:document {WORD_XML}><w:body>{body}</w:body></w:document>"
    return zipped(members)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def open_document(body, manifest="<manifest/>", styles=""):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (("office", "office"), ("text", "text"), ("draw", "drawing"), ("fo", "xsl-fo"))
    )
    inner = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body>{body}</office:body>"
    content = f"<office:document-content {spaces}>{inner}</office:document-content>"
    mimetype = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": mimetype, "content.xml": content, "META-INF/manifest.xml": manifest})


def slides(*texts):
    order = "".join(f'<sldId id="{n}" r:id="r{n}"/>' for n in range(len(texts)))
    names = [f"slides/slide{len(texts) - n}.xml" for n in range(len(texts))]  # reordered since they were made
    members = {
        "ppt/presentation.xml": f"<presentation {WORD_XML}><sldIdLst>{order}</sldIdLst></presentation>",
        "ppt/_rels/presentation.xml.rels": links(*(("slide", name) for name in names)),
    }
    for name, text in zip(names, texts, strict=True):
        members[f"ppt/{name}"] = f"<sld><sp><p><r><t>{text}</t></r><fld><t>7</t></fld></p></sp></sld>"
    return zipped(members)


def epub(text):
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="c" href="c.xhtml" '
        'media-type="application/xhtml+xml"/></manifest><spine><itemref idref="c"/></spine></package>'
    )
    container = (
        '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile '
        'full-path="p.opf" media-type="application/oebps-package+xml"/></rootfiles></container>'
    )
    page = f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{as_html(text)}</body></html>'
    parts = {"META-INF/container.xml": container, "p.opf": package, "c.xhtml": page}
    return zipped({"mimetype": "application/epub+zip", **parts}, zipfile.ZIP_STORED)


def as_html(text):
    return "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))


def pdf(*pages, **options):
    """Each page is a function that draws on a canvas."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, invariant=True, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def lines(*texts, x=72, y=760):
    def draw(canvas):
        for number, text in enumerate(texts):
            canvas.drawString(x, y - 15 * number, text)

    return draw


def typeset(text):
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    def furniture(canvas, document):
        canvas.drawString(72, 20, f"Page {document.page}")

    buffer = io.BytesIO()
    style = ParagraphStyle("essay", fontSize=12, leading=15, spaceAfter=9)
    story = [Paragraph(paragraph, style) for paragraph in text.split("\n\n")]
    SimpleDocTemplate(buffer, pagesize=(420, 260)).build(story, onFirstPage=furniture, onLaterPages=furniture)
    return buffer.getvalue()


def photo(text):
    image = Image.new("RGB", (1000, 300), "white")
    ImageDraw.Draw(image).text((40, 100), text, "black", ImageFont.load_default(44))
    return image


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def compound_file(streams):
    """An OLE container with up to three streams, each padded past the size of the mini stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, right, child, start, size):
        encoded_name = (name + "\0").encode("utf-16-le")
        return struct.pack(
            "<64sHBB3I36xIQ", encoded_name, len(encoded_name), kind, 1, free, right, child, start, size
        )

    table, directory, body = [0xFFFFFFFD, end], entry("Root Entry", 5, free, 1, end, 0), b""
    for number, (name, data) in enumerate(streams.items(), 1):
        sectors = max(8, -(-len(data) // 512))
        directory += entry(
            name, 2, number + 1 if number < len(streams) else free, free, len(table), sectors * 512
        )
        table += [*range(len(table) + 1, len(table) + sectors), end]
        body += data.ljust(sectors * 512, b"\0")
    signature = bytes.fromhex("d0cf11e0a1b11ae1")
    header = struct.pack(
        "<8s16x5H6x10I", signature, 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    sector_table = struct.pack(f"<{len(table)}I", *table)
    return header.ljust(512, b"\xff") + sector_table.ljust(512, b"\xff") + directory.ljust(512, b"\0") + body


def binary_word(body, footnote="", comment="", box="", flags=0):
    """A DOC. `body` is a list of runs: a text, and the code of a property that is on for it, or 0.

    A property with another value than "on" is given as its bytes.
    """
    text = "".join(part for part, _ in body)
    everything = text + footnote + comment + box
    main = bytearray(4096)
    struct.pack_into("<HH6xH", main, 0, 0xA5EC, 193, flags)
    struct.pack_into("<8I", main, 0x4C, len(text), len(footnote), 0, 0, len(comment), 0, len(box), 0)
    main[1024 : 1024 + 2 * len(everything)] = everything.encode("utf-16-le")
    runs, offset, page = [*body, (footnote + comment + box, 0)], 1024, 7 * 512
    for number, (part, code) in enumerate(runs):
        struct.pack_into("<II", main, page + 4 * number, offset, offset := offset + 2 * len(part))
        if code:
            main[page + 4 * len(runs) + 4 + number] = 100 + 4 * number
            setting = code if isinstance(code, bytes) else struct.pack("<HB", code, 1)
            struct.pack_into("8p", main, page + 200 + 8 * number, setting)
    main[page + 511] = len(runs)
    pieces = struct.pack("<BIIIHIH", 2, 16, 0, len(everything), 0, 1024, 0)
    struct.pack_into("<II", main, 0x1A2, 0, len(pieces))
    struct.pack_into("<II", main, 0xFA, len(pieces), 12)
    return compound_file(
        {"WordDocument": bytes(main), "0Table": pieces + struct.pack("<3I", 1024, offset, 7)}
    )


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def every_format(text=ESSAY):
    rtf = text.replace("\n\n", "\\par ")
    odf = as_html(text).replace("<p>", "<text:p>").replace("</p>", "</text:p>")
    return {
        "essay.txt": text.encode(),
        "essay.md": text.encode(),
        "essay.html": f"<!DOCTYPE html><title>Mine</title>{as_html(text)}".encode(),
        "essay.tex": f"\\documentclass{{article}}\n\\begin{{document}}\n{text}\n\\end{{document}}".encode(),
        "essay.rtf": f"{{\\rtf1\\ansi {rtf}}}".encode(),
        "essay.docx": word_file(text),
        "essay.doc": binary_word([(text.replace("\n\n", "\r"), 0)]),
        "essay.odt": open_document(odf),
        "essay.pptx": slides(*text.split("\n\n")),
        "essay.epub": epub(text),
        "essay.pdf": typeset(text),
    }
