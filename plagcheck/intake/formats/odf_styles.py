"""How OpenDocument text looks, as far as that decides whether it can be seen."""

import re

from plagcheck.intake.formats.package import Element, attribute, local
from plagcheck.intake.formats.visibility import SOME_COLOUR, TINY_POINTS, WHITE, Colour, Look, Paper, from_hex

_POINTS = re.compile(r"(\d{1,4}(?:\.\d{1,9})?)pt")
_DEEPEST = 20  # styles based on one another, which can be in a circle


class Styles:
    def __init__(self, *roots: Element) -> None:
        self._by_name: dict[str | None, Element] = {}
        self._cache: dict[tuple[str, Look, Paper], tuple[Look, Paper]] = {}
        self.page: Paper = WHITE
        for root in roots:
            for part in root.iterchildren("{*}styles", "{*}automatic-styles"):
                self._by_name |= {attribute(style, "name"): style for style in part.iterchildren("{*}style")}
                for page in part.iter("{*}page-layout-properties", "{*}drawing-page-properties"):
                    if _fill(page) not in (None, WHITE):
                        self.page = None
                if any(
                    attribute(p, "run-through") == "background" for p in part.iter("{*}graphic-properties")
                ):
                    self.page = None

    def within(self, element: Element, look: Look, paper: Paper) -> tuple[Look, Paper]:
        """The look of the text in an element and what lies behind it, given those around the element."""
        if ":drawing:" in str(element.tag):
            return Look(), None
        if local(element) == "section" and attribute(element, "display") == "none":
            look = look._replace(squeezed=True)  # which no style inside it undoes
        if not (name := attribute(element, "style-name")):
            return look, paper
        if (key := (name, look, paper)) not in self._cache:
            for properties in (properties for style in self._lineage(name) for properties in style):
                if local(properties) == "text-properties":
                    look = _restyled(look, properties)
                else:
                    paper = _fill(properties) or paper
            self._cache[key] = look, paper
        return self._cache[key]

    def _lineage(self, name: str | None) -> list[Element]:
        lineage: list[Element] = []
        while name and (style := self._by_name.get(name)) is not None and len(lineage) < _DEEPEST:
            lineage.insert(0, style)
            name = attribute(style, "parent-style-name")
        return lineage


def _restyled(look: Look, properties: Element) -> Look:
    if display := attribute(properties, "display"):
        look = look._replace(vanished=display == "none")
    if size := attribute(properties, "font-size"):
        points = _POINTS.fullmatch(size)
        look = look._replace(tiny=bool(points and 0 < float(points[1]) <= TINY_POINTS))
    if attribute(properties, "use-window-font-color") == "true":
        look = look._replace(ink=None)
    elif colour := attribute(properties, "color"):
        look = look._replace(ink=from_hex(colour))
    if colour := attribute(properties, "background-color"):
        look = look._replace(shade=from_hex(colour))
    return look


def _fill(properties: Element) -> Colour | None:
    fill = attribute(properties, "fill") or "none"
    if fill not in ("none", "solid") or any(
        len(image) or image.attrib for image in properties.iterchildren("{*}background-image")
    ):
        return SOME_COLOUR
    return from_hex(attribute(properties, "fill-color" if fill == "solid" else "background-color"))
