"""What is drawn on a PDF page, and which of its text nobody can see."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from plagcheck.intake.formats.visibility import TINY_POINTS, Colour, blends, is_light

Box = tuple[float, float, float, float]  # left, bottom, right, top

_FILLED_ONLY = (raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_UNKNOWN)
_FAINTEST_ALPHA = 8
_BACKGROUND_PIXELS = 800


class _Drawn(NamedTuple):
    handle: Any
    to_page: pdfium.PdfMatrix | None  # for what lies inside a form, which has coordinates of its own

    def box(self) -> Box:
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(self.handle, *edges)
        left, bottom, right, top = (edge.value for edge in edges)
        return self.to_page.on_rect(left, bottom, right, top) if self.to_page else (left, bottom, right, top)

    def centre(self) -> tuple[float, float]:
        left, bottom, right, top = self.box()
        return (left + right) / 2, (bottom + top) / 2


def _holds(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def pixels_of(box: Box, bitmap: pdfium.PdfBitmap, page: pdfium.PdfPage) -> tuple[int, int, int, int] | None:
    """Where a box lies on the rendered page, unless it is off it."""
    left, bottom, right, top = box
    position = bitmap.get_posconv(page)
    xs, ys = map(sorted, zip(position.to_bitmap(left, top), position.to_bitmap(right, bottom), strict=True))
    area = (max(xs[0], 0), max(ys[0], 0), min(xs[1] + 1, bitmap.width), min(ys[1] + 1, bitmap.height))
    return area if area[0] < area[2] and area[1] < area[3] else None


class Objects:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.shapes = 0
        self.has_ocr_layer = False  # known after `hidden`
        self._page = page
        self._texts: list[_Drawn] = []
        self._pictures: list[Box] = []
        count = raw.FPDFPage_CountObjects(page.raw)
        self._collect([raw.FPDFPage_GetObject(page.raw, index) for index in range(count)], None)

    def _collect(self, handles: list[Any], to_page: pdfium.PdfMatrix | None) -> None:
        for handle in handles:
            kind = raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._texts.append(_Drawn(handle, to_page))
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self._pictures.append(_Drawn(handle, to_page).box())
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                raw.FPDFPageObj_GetMatrix(handle, own := raw.FS_MATRIX())
                matrix = pdfium.PdfMatrix.from_raw(own)
                count = raw.FPDFFormObj_CountObjects(handle)
                inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
                self._collect(inner, matrix.multiply(to_page) if to_page else matrix)
            else:
                self.shapes += 1

    def picture_cover(self) -> float:
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in self._pictures)
        return float(area / max(math.prod(self._page.get_size()), 1))

    def large_pictures(self, share: float) -> Box | None:
        """The box around the pictures that each cover this share of the page.

        One that holds most of the page's text is a backdrop, or a scan that has been read already.
        """
        least = share * math.prod(self._page.get_size())
        large = [box for box in self._pictures if (box[2] - box[0]) * (box[3] - box[1]) >= least]
        centres = [text.centre() for text in self._texts] if large else []
        large = [box for box in large if sum(_holds(box, *centre) for centre in centres) * 2 <= len(centres)]
        if not large:
            return None
        lefts, bottoms, rights, tops = zip(*large, strict=True)
        return min(lefts), min(bottoms), max(rights), max(tops)

    def remove_text(self) -> None:
        """From what is rendered next."""
        self._set_active(False)

    def _set_active(self, active: bool) -> None:
        for text in self._texts:
            raw.FPDFPageObj_SetIsActive(text.handle, active)

    def hidden(self) -> dict[int, bool]:
        """The address of each text object that cannot be seen, and whether it takes up room."""
        hidden: dict[int, bool] = {}
        light: list[tuple[_Drawn, Colour]] = []
        red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
        size, matrix = ctypes.c_float(), raw.FS_MATRIX()
        for text in self._texts:
            handle = text.handle
            mode = raw.FPDFTextObj_GetTextRenderMode(handle)
            filled = mode in _FILLED_ONLY and raw.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha)
            if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and alpha.value <= _FAINTEST_ALPHA):
                if self._is_on_picture(text):
                    self.has_ocr_layer = True
                else:
                    hidden[address(handle)] = True
                continue
            raw.FPDFTextObj_GetFontSize(handle, size)
            raw.FPDFPageObj_GetMatrix(handle, matrix)
            points = abs(size.value) * math.hypot(matrix.c, matrix.d)
            if text.to_page:
                points *= math.hypot(text.to_page.c, text.to_page.d)
            if points <= TINY_POINTS and self._is_really_tiny(text):
                hidden[address(handle)] = False
            elif filled and red.value and is_light(ink := (red.value, green.value, blue.value)):
                light.append((text, ink))
        return hidden | dict.fromkeys(self._lost_in_background(light), True)

    def _is_on_picture(self, text: _Drawn) -> bool:
        x, y = text.centre()
        return any(_holds(box, x, y) for box in self._pictures)

    def _is_really_tiny(self, text: _Drawn) -> bool:
        """Bitmap fonts, which have no name, state sizes on a scale of their own."""
        has_name = raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(text.handle), None, 0) > 1
        left, bottom, right, top = text.box()
        is_small = min(right - left, top - bottom) <= TINY_POINTS * 1.5
        return has_name and is_small and not self._is_on_picture(text)

    def _lost_in_background(self, light: list[tuple[_Drawn, Colour]]) -> Iterator[int]:
        """Draw the page without its text, to see what lies behind each light piece of it."""
        if not light:
            return
        from PIL import ImageStat

        self._set_active(False)
        bitmap = self._page.render(scale=_BACKGROUND_PIXELS / max(self._page.get_size()))
        self._set_active(True)
        background = bitmap.to_pil().convert("RGB")
        for text, ink in light:
            if area := pixels_of(text.box(), bitmap, self._page):
                red, green, blue = ImageStat.Stat(background.crop(area)).median
                if not blends(ink, (red, green, blue)):
                    continue
            yield address(text.handle)
