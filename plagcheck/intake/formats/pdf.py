"""PDF, through PDFium: typed pages by their text, and scanned ones by OCR."""

import ctypes
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

import pypdfium2 as pdfium
from pypdfium2 import raw

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr, pdf_flow
from plagcheck.intake.formats.draft import Draft, unread_scan
from plagcheck.intake.formats.pdf_lines import Line, page_lines
from plagcheck.intake.formats.pdf_objects import Box, Objects, pixels_of
from plagcheck.intake.formats.source import Source

_OCR_DPI = 300
_LARGE_PICTURE, _WHOLE_PAGE = 0.3, 0.7  # as shares of the page
_PASTED_PASSAGE = 0.05  # a picture of a few lines covers this share
_STAMP = 80  # characters: "Scanned with ...", a date, a page number
_OUTLINED_TEXT = 100  # shapes on a page without text
_NOT_LETTERS = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


@dataclass(slots=True)
class _Page:
    lines: list[Line] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    is_scan: bool = False  # there may be more to read in its pictures
    is_typed: bool = False  # it has text beyond a scanner's stamp
    pictures: Box | None = None  # large ones among typed text


def read(source: Source, draft: Draft) -> None:
    try:
        document = pdfium.PdfDocument(source.data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise reasons.password() from error
        raise
    with closing(document):
        if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            document.init_forms()
        pages = []
        for number in range(len(document)):
            try:
                with closing(document[number]) as loaded:
                    pages.append(_survey(loaded))
            except pdfium.PdfiumError:
                pages.append(_Page())
                draft.is_cut_off = True
        flow = pdf_flow.Flow([page.lines for page in pages])
        for number, page in enumerate(pages):
            if number:
                draft.start_page()
            flow.write(number, draft)
            for text in page.fields:
                draft.add(f"\n\n{text}\n\n")
            if page.is_scan and not _recognise(document[number], page, source, draft):
                draft.unread_pages.append(number + 1)
            elif page.pictures and not _recognise(document[number], page, source, draft):
                draft.unread_pictures += 1
    if 0 < len(draft.unread_pages) == sum(p.is_scan for p in pages) and not any(p.is_typed for p in pages):
        raise unread_scan()


def _survey(page: pdfium.PdfPage) -> _Page:
    objects = Objects(page)
    lines = page_lines(page.get_textpage(), objects.hidden(), page.get_width())
    text, fields = "".join(line.text for line in lines), list(_typed_into(page))
    if len(_NOT_LETTERS.findall(text)) * 2 > len(text):  # its fonts do not say which letters they draw
        return _Page([], fields, is_scan=True, is_typed=bool(fields))
    if len(text) >= ocr.LITTLE_TEXT or objects.has_ocr_layer:
        pictures = None if objects.has_ocr_layer else objects.large_pictures(_PASTED_PASSAGE)
        return _Page(lines, fields, is_typed=True, pictures=pictures)
    cover = objects.picture_cover()
    is_scan = cover >= _LARGE_PICTURE if text else cover > 0 or objects.shapes >= _OUTLINED_TEXT
    return _Page(lines, fields, is_scan, bool(fields) or len(text) > (_STAMP if cover >= _WHOLE_PAGE else 0))


def _typed_into(page: pdfium.PdfPage) -> Iterator[str]:
    """Answers in a worksheet's form fields and text boxes, which are no part of the page's own text."""
    form = page.pdf.formenv
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            if kind == raw.FPDF_ANNOT_FREETEXT:
                yield from _string(partial(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))
            elif form and raw.FPDFAnnot_GetFormFieldType(form, annotation) == raw.FPDF_FORMFIELD_TEXTFIELD:
                yield from _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, annotation))
        raw.FPDFPage_CloseAnnot(annotation)


def _string(fill: Callable[[object, int], int]) -> Iterator[str]:
    """PDFium is asked once for the size and again for the text. Nothing is yielded for a blank."""
    size = fill(None, 0)
    fill(buffer := (ctypes.c_ushort * (size // 2))(), size)
    if text := bytes(buffer).decode("utf-16-le", "ignore").strip("\0 \r\n"):
        yield text


def _recognise(page: pdfium.PdfPage, found: _Page, source: Source, draft: Draft) -> bool:
    source.restart_clock()
    with closing(page):
        if found.lines:
            Objects(page).remove_text()
        scale = min(_OCR_DPI / 72, ocr.LONGEST_SIDE / max(page.get_size()))
        bitmap = page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False)
        if found.pictures:
            area = pixels_of(found.pictures, bitmap, page)
            return not area or ocr.write_among_text(bitmap.to_pil().crop(area), source, draft)
        draft.end_paragraph()
        return ocr.write(bitmap.to_pil(), source, draft)
