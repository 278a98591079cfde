"""PowerPoint's PPTX: each slide as a page, with its tables, diagrams and speaker's notes."""

from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.package import Element, Package, attribute, local
from plagcheck.intake.formats.source import Source
from plagcheck.intake.formats.visibility import SOME_COLOUR, TINY_POINTS, from_hex, is_light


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
        if tag == "p":
            _paragraph(element, draft)
        elif tag != "Fallback":  # a second copy
            _write(element, draft)


def _paragraph(paragraph: Element, draft: Draft) -> None:
    """What lies behind a slide's text is seldom known, so white is hidden only as stray single marks."""
    runs = [(_text(run), run.find("{*}rPr")) for run in paragraph]
    white = [text for text, look in runs if text.strip() and _is_white(look)]
    are_stray = len(white) > 1 and all(len(text) == 1 for text in white)
    are_stray &= 2 * len(white) < sum(len(text.strip()) for text, _look in runs)
    for text, look in runs:
        if look is not None and _is_tiny(look):
            draft.write(text, False)
        elif _is_unfilled(look) or (are_stray and _is_white(look)):
            draft.write(text, True)
        else:
            draft.add(text)
    draft.end_paragraph()


def _text(run: Element) -> str:
    if local(run) == "br":
        return "\n"
    if local(run) == "fld":  # a slide number or date
        return ""
    return "".join(part.text or "" for part in run.iter("{*}t"))


def _is_tiny(look: Element) -> bool:
    hundredths = look.get("sz", "")
    return hundredths.isdecimal() and int(hundredths) <= 100 * TINY_POINTS


def _is_unfilled(look: Element | None) -> bool:
    if look is None or look.find("{*}ln/{*}solidFill") is not None:  # letters in outline
        return False
    return any(look.find(path) is not None for path in ("{*}noFill", "{*}solidFill/*/{*}alpha[@val='0']"))


def _is_white(look: Element | None) -> bool:
    """Or in the theme's background colour."""
    colour = None if look is None else look.find("{*}solidFill/*")
    if colour is None:
        return False
    return colour.get("val") in ("bg1", "white") or is_light(from_hex(colour.get("val")) or SOME_COLOUR)
