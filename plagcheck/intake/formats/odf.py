"""OpenDocument texts and slides, without comments or tracked deletions."""

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.package import Element, Package, local, parse
from plagcheck.intake.formats.source import Source

_LEFT_OUT = frozenset(
    ("annotation", "tracked-changes", "note-citation", "ruby-text", "binary-data", "desc", "forms", "number")
)
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_MANIFEST = "META-INF/manifest.xml"


def read(source: Source, draft: Draft) -> None:
    package = Package(source)
    if _MANIFEST in package and b"encryption-data" in package.data(_MANIFEST):
        raise reasons.password()
    _write_body(package.xml("content.xml"), draft)
    ocr.read_pictures(package.files_in("pictures/"), source, draft)


def read_flat(source: Source, draft: Draft) -> None:
    _write_body(parse(source.data), draft)


def _write_body(root: Element, draft: Draft) -> None:
    notes: list[Element] = []
    for body in root.iterchildren("{*}body"):
        _blocks(body, draft, notes)
    for note in notes:
        _blocks(note, draft, notes)


def _blocks(parent: Element, draft: Draft, notes: list[Element]) -> None:
    pages = 0
    for element in parent:
        tag = local(element)
        if tag in ("p", "h"):
            aside: list[Element] = []
            _inline(element, draft, aside)
            draft.end_paragraph()
            for other in aside:
                if local(other) == "note":
                    notes.append(other)
                else:
                    _blocks(other, draft, notes)
        elif tag not in _LEFT_OUT:
            pages += tag == "page"
            if tag == "soft-page-break" or (tag == "page" and pages > 1):
                draft.start_page()
            _blocks(element, draft, notes)


def _inline(parent: Element, draft: Draft, aside: list[Element]) -> None:
    draft.add((parent.text or "").replace("\n", " "))
    for element in parent:
        tag = local(element)
        if tag in _CHARACTERS:
            draft.add(_CHARACTERS[tag])
        elif tag == "soft-page-break":
            draft.start_page()
        elif tag == "note" or ":drawing:" in str(element.tag):  # it would split a sentence
            aside.append(element)
        elif tag not in _LEFT_OUT:
            _inline(element, draft, aside)
        draft.add((element.tail or "").replace("\n", " "))
