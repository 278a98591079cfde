"""Word's DOCX: body, tables, text boxes, notes and headers, as they look with all changes accepted."""

import re
from dataclasses import dataclass, field, replace

from plagcheck.intake import formats
from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.docx_styles import Styles, restyled, shading
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.package import Element, Package, attribute, local
from plagcheck.intake.formats.source import Source
from plagcheck.intake.formats.visibility import WHITE, Colour, Look, Paper, from_hex, implied_paper

_LEFT_OUT = frozenset(("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "trPr", "tcPr", "rt"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CONTAINERS = frozenset(("drawing", "pict", "object", "AlternateContent", "ruby"))
_LETTER = re.compile(r"[^\W\d_]")
_PARAGRAPHS_ON_A_PAGE = 40
_PLAIN = Look()
_KEPT_STYLES = 4
_recent_styles: dict[bytes, Styles] = {}


@dataclass(slots=True)
class _Paragraph:
    style: str | None
    paper: Paper
    runs: list[tuple[str, Look] | None] = field(default_factory=list)  # None starts a page
    floats: list[Element] = field(default_factory=list)


def read(source: Source, draft: Draft) -> None:
    package = Package(source)
    main = package.main_part("word/document.xml")
    related = package.related(main)

    def parts(*kinds: str) -> list[str]:
        return sorted({name for kind, name in related.values() if kind in kinds})

    root = package.xml(main)
    styles = _styles(package, name) if (name := next(iter(parts("styles")), "")) else Styles(None)
    writer = _Writer(source, package, related, styles, draft)
    background = root.find("{*}background")
    paper = WHITE if background is None else from_hex(attribute(background, "color"))
    writer.blocks(root, paper)
    for name in parts("footnotes", "endnotes"):
        writer.blocks(package.xml(name), paper)
    for name in parts("diagramData"):  # SmartArt
        writer.blocks(package.xml(name), None)
    # First, odd and even pages often repeat one header.
    margins = {
        "".join(map(str, part.itertext())): part for part in map(package.xml, parts("header", "footer"))
    }
    for text, part in margins.items():
        if _LETTER.search(re.sub(r"PAGE|NUMPAGES|MERGEFORMAT", "", text)):
            writer.blocks(part, None)
    ocr.read_pictures(map(package.data, parts("image")), source, draft)


def _styles(package: Package, part: str) -> Styles:
    """Styles are often longer than the essay, and the same for a whole class."""
    if (key := package.packed(part)) not in _recent_styles:
        if len(_recent_styles) == _KEPT_STYLES:
            del _recent_styles[next(iter(_recent_styles))]
        _recent_styles[key] = Styles(package.xml(part))
    return _recent_styles[key]


@dataclass(slots=True)
class _Writer:
    source: Source
    package: Package
    related: dict[str, tuple[str, str]]
    styles: Styles
    draft: Draft
    on_backdrop: int = 0  # how many more paragraphs may lie on a picture that is set behind the text

    def blocks(self, parent: Element, paper: Paper) -> None:
        for element in _children(parent):
            tag = local(element)
            if tag == "p":
                self._paragraph(element, paper)
            elif tag == "tbl":
                self.blocks(element, self._table_paper(element, paper))
            elif tag == "tr":
                self._row(element, paper)
            elif tag == "tc":
                self.blocks(element, shading(element.find("{*}tcPr/{*}shd")) or paper)
            elif tag == "altChunk":
                self._embedded(element)
            else:
                self.blocks(element, paper)

    def _row(self, row: Element, paper: Paper) -> None:
        if row.find("{*}trPr/{*}del") is None:
            for repeat in row.findall(".//{*}lastRenderedPageBreak")[1:]:  # each cell marks the same break
                repeat.tag = "repeat"
            self.blocks(row, paper)

    def _table_paper(self, table: Element, paper: Paper) -> Paper:
        style = table.find("{*}tblPr/{*}tblStyle")
        if style is not None and self.styles.shades_cells(attribute(style, "val") or ""):
            return None
        return shading(table.find("{*}tblPr/{*}shd")) or paper

    def _embedded(self, chunk: Element) -> None:
        """HTML, RTF or another DOCX, which Word merges in when it opens the file."""
        _, name = self.related[attribute(chunk, "id") or ""]
        inner = replace(self.source, name=name, data=self.package.data(name))
        formats.write(formats.kind_of(inner), inner, self.draft)
        self.draft.end_paragraph()

    def _paragraph(self, element: Element, paper: Paper) -> None:
        style, shade, joins_next = None, None, False
        if len(element) and local(element[0]) == "pPr":
            for setting in element[0]:
                if (tag := local(setting)) == "pStyle":
                    style = attribute(setting, "val")
                elif tag == "shd":
                    shade = shading(setting)
                elif tag == "rPr":  # of the paragraph mark, which can be deleted too
                    joins_next = any(local(change) in ("del", "moveFrom") for change in setting)
        paragraph = _Paragraph(style, paper)
        self._collect(element, paragraph)
        if self.on_backdrop:
            self.on_backdrop -= 1
            paragraph.paper = None
        self._write(paragraph, shade)
        if not joins_next:
            self.draft.end_paragraph()
        for box in paragraph.floats:
            self.blocks(box, None)

    def _collect(self, parent: Element, paragraph: _Paragraph) -> None:
        for element in _children(parent):
            tag = local(element)
            if tag == "r":
                self._run(element, paragraph)
            elif tag == "txbxContent":
                paragraph.floats.append(element)
            else:
                if tag == "anchor" and element.get("behindDoc") in ("1", "true"):
                    self.on_backdrop = _PARAGRAPHS_ON_A_PAGE
                self._collect(element, paragraph)

    def _run(self, run: Element, paragraph: _Paragraph) -> None:
        look = self.styles.look(paragraph.style, None)
        for element in run:
            tag = local(element)
            if tag == "t":
                paragraph.runs.append((element.text or "", look))
            elif tag == "rPr":
                if len(element) and local(element[0]) == "rStyle":
                    look = self.styles.look(paragraph.style, attribute(element[0], "val"))
                look = restyled(look, element)
            elif tag in _CHARACTERS:
                paragraph.runs.append((_CHARACTERS[tag], _PLAIN))
            elif tag == "lastRenderedPageBreak":
                paragraph.runs.append(None)
            elif tag in _CONTAINERS:
                self._collect(element, paragraph)

    def _write(self, paragraph: _Paragraph, shade: Colour | None) -> None:
        paper: Paper = None
        if any(run and run[1].ink for run in paragraph.runs):
            shade = shade or self.styles.paragraph_shade(paragraph.style)
            paper = shade or paragraph.paper or implied_paper(filter(None, paragraph.runs))
        for run in paragraph.runs:
            if run is None:
                self.draft.start_page()
                continue
            text, look = run
            self.draft.write(text, look.hiding(paper))


def _children(parent: Element) -> list[Element]:
    if local(parent) == "AlternateContent":  # the same thing, once for each kind of program
        return list(parent)[:1]
    return [element for element in parent if local(element) not in _LEFT_OUT]
