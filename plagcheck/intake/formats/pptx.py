"""PowerPoint's PPTX: each slide as a page, with its tables, diagrams and speaker's notes."""

from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.package import Element, Package, attribute, local
from plagcheck.intake.formats.source import Source


def read(source: Source, draft: Draft) -> None:
    package = Package(source)
    main = package.main_part("ppt/presentation.xml")
    slides = package.related(main)
    pictures = []
    for number, entry in enumerate(package.xml(main).iterfind("{*}sldIdLst/{*}sldId")):
        if number:
            draft.start_page()
        _, slide = slides[attribute(entry, "id") or ""]
        _write(package.xml(slide), draft)
        for kind, part in package.related(slide).values():
            if kind in ("diagramData", "notesSlide"):
                _write(package.xml(part), draft)
            elif kind == "image":
                pictures.append(part)
    ocr.read_pictures(map(package.data, dict.fromkeys(pictures)), source, draft)


def _write(parent: Element, draft: Draft) -> None:
    for element in parent:
        tag = local(element)
        if tag == "t":
            draft.add(element.text or "")
        elif tag == "br":
            draft.add("\n")
        elif tag not in ("Fallback", "fld"):  # a second copy; a slide number or date
            _write(element, draft)
            if tag == "p":
                draft.end_paragraph()
