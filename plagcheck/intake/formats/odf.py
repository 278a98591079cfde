"""OpenDocument texts and slides, without comments or tracked deletions."""

from dataclasses import dataclass, field

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.odf_styles import Styles
from plagcheck.intake.formats.package import Element, Package, local, parse
from plagcheck.intake.formats.source import Source
from plagcheck.intake.formats.visibility import Look, Paper

_LEFT_OUT = frozenset(
    ("annotation", "tracked-changes", "note-citation", "ruby-text", "binary-data", "desc", "forms", "number")
)
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_MANIFEST = "META-INF/manifest.xml"


def read(source: Source, draft: Draft) -> None:
    package = Package(source)
    if _MANIFEST in package and b"encryption-data" in package.data(_MANIFEST):
        raise reasons.password()
    root = package.xml("content.xml")
    shared = [package.xml("styles.xml")] if "styles.xml" in package else []
    _Writer(Styles(*shared, root), draft).body(root)
    ocr.read_pictures(package.files_in("pictures/"), source, draft)


def read_flat(source: Source, draft: Draft) -> None:
    root = parse(source.data)
    _Writer(Styles(root), draft).body(root)


@dataclass(slots=True)
class _Writer:
    styles: Styles
    draft: Draft
    notes: list[Element] = field(default_factory=list)

    def body(self, root: Element) -> None:
        for body in root.iterchildren("{*}body"):
            self._blocks(body, Look(), self.styles.page)
        for note in self.notes:
            self._blocks(note, Look(), self.styles.page)

    def _blocks(self, parent: Element, look: Look, paper: Paper) -> None:
        pages = 0
        look, paper = self.styles.within(parent, look, paper)
        for element in parent:
            tag = local(element)
            if tag in ("p", "h"):
                aside: list[Element] = []
                self._inline(element, look, paper, aside)
                self.draft.end_paragraph()
                for other in aside:
                    if local(other) == "note":
                        self.notes.append(other)
                    else:
                        self._blocks(other, look, paper)
            elif tag not in _LEFT_OUT:
                pages += tag == "page"
                if tag == "soft-page-break" or (tag == "page" and pages > 1):
                    self.draft.start_page()
                self._blocks(element, look, paper)

    def _inline(self, parent: Element, look: Look, paper: Paper, aside: list[Element]) -> None:
        look, paper = self.styles.within(parent, look, paper)
        hiding = look.hiding(paper)
        self.draft.write((parent.text or "").replace("\n", " "), hiding)
        for element in parent:
            tag = local(element)
            if tag in _CHARACTERS:
                self.draft.add(_CHARACTERS[tag])
            elif tag == "soft-page-break":
                self.draft.start_page()
            elif tag == "note" or ":drawing:" in str(element.tag):  # it would split a sentence
                aside.append(element)
            elif tag not in _LEFT_OUT:
                self._inline(element, look, paper, aside)
            self.draft.write((element.tail or "").replace("\n", " "), hiding)
