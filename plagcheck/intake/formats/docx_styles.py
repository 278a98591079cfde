"""How a run of Word text looks, as far as that decides whether it can be seen."""

from plagcheck.intake.formats.package import Element, attribute, local
from plagcheck.intake.formats.visibility import (
    SOME_COLOUR,
    TINY_POINTS,
    WHITE,
    Colour,
    Look,
    from_hex,
    is_light,
)

_BLACK: Colour = (0, 0, 0)
_NARROWEST_PERCENT = 10
_LOOK_TAGS = frozenset(("vanish", "color", "sz", "w", "shd", "highlight", "textFill"))


def shading(element: Element | None) -> Colour | None:
    """The colour that a `shd` element paints, if any."""
    if element is None:
        return None
    pattern = attribute(element, "val") or "clear"
    if pattern == "solid":
        return from_hex(attribute(element, "color")) or _BLACK
    if pattern not in ("clear", "nil"):
        return SOME_COLOUR
    return from_hex(attribute(element, "fill")) or (SOME_COLOUR if attribute(element, "themeFill") else None)


def restyled(look: Look, properties: Element | None) -> Look:
    """The look after an `rPr` element has had its say."""
    if properties is None:
        return look
    for setting in properties:
        if (tag := local(setting)) not in _LOOK_TAGS:
            continue
        value = attribute(setting, "val") or ""
        if tag == "vanish":
            look = look._replace(vanished=value not in ("0", "false", "off"))
        elif tag == "color":
            themed = WHITE if attribute(setting, "themeColor") in ("background1", "light1") else None
            look = look._replace(ink=from_hex(value) or themed)
        elif tag == "sz":
            look = look._replace(tiny=value.isdecimal() and 0 < int(value) / 2 <= TINY_POINTS)
        elif tag == "w":
            look = look._replace(squeezed=value.isdecimal() and 0 < int(value) <= _NARROWEST_PERCENT)
        elif tag == "shd":
            look = look._replace(shade=shading(setting))
        elif tag == "highlight":
            named = {"none": None, "white": WHITE, "black": _BLACK}
            look = look._replace(highlight=named.get(value, SOME_COLOUR))
        elif setting.find("{*}noFill") is not None and properties.find("{*}textOutline/{*}solidFill") is None:
            look = look._replace(vanished=True)
    return look


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._by_id: dict[str | None, Element] = {}
        self._base = Look()
        self._cache: dict[tuple[str | None, str | None], Look] = {}
        if root is not None:
            self._base = restyled(Look(), root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
            prefix = root.tag[: root.tag.find("}") + 1]
            for style in root.iterchildren("{*}style"):
                self._by_id[style.get(prefix + "styleId")] = style
                if (
                    style.get(prefix + "default") in ("1", "true")
                    and style.get(prefix + "type") == "paragraph"
                ):
                    self._by_id[None] = style

    def look(self, paragraph_style: str | None, run_style: str | None) -> Look:
        if (key := (paragraph_style, run_style)) not in self._cache:
            look = self._base
            for style in (*self._lineage(paragraph_style), *(self._lineage(run_style) if run_style else ())):
                look = restyled(look, style.find("{*}rPr"))
            self._cache[key] = look
        return self._cache[key]

    def paragraph_shade(self, style_id: str | None) -> Colour | None:
        shades = (shading(style.find("{*}pPr/{*}shd")) for style in reversed(self._lineage(style_id)))
        return next(filter(None, shades), None)

    def shades_cells(self, style_id: str) -> bool:
        """Whether a table style darkens any of its rows or columns."""
        shades = (shading(shd) for style in self._lineage(style_id) for shd in style.iter("{*}shd"))
        return any(shade and not is_light(shade) for shade in shades)

    def _lineage(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on, the most basic first."""
        lineage: list[Element] = []
        while (style := self._by_id.get(style_id)) is not None and style not in lineage:
            lineage.insert(0, style)
            if (parent := style.find("{*}basedOn")) is None:
                break
            style_id = attribute(parent, "val")
        return lineage
