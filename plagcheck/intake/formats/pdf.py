"""PDF, through PDFium: typed pages by their text, and scanned ones by OCR."""

import re

import pypdfium2 as pdfium
from pypdfium2 import raw

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr, pdf_flow
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.pdf_lines import Line, page_lines
from plagcheck.intake.formats.pdf_objects import Objects
from plagcheck.intake.formats.source import Source

_OCR_DPI = 300
_LARGE_PICTURE, _WHOLE_PAGE = 0.3, 0.7  # as shares of the page
_STAMP_WORDS = 12  # "Scanned with ...", a date, a page number
_OUTLINED_TEXT = 100  # shapes on a page without text
_NOT_LETTERS = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


def read(source: Source, draft: Draft) -> None:
    try:
        document = pdfium.PdfDocument(source.data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise reasons.password() from error
        raise
    try:
        pages, scans = [], set()
        for number in range(len(document)):
            lines, is_scan = _survey(document, number)
            pages.append(lines)
            if is_scan:
                scans.add(number)
        flow = pdf_flow.Flow(pages)
        for number in range(len(pages)):
            if number:
                draft.start_page()
            flow.write(number, draft)
            if number in scans and not _recognise(document[number], bool(pages[number]), source, draft):
                draft.unread_pages.append(number + 1)
    finally:
        document.close()


def _survey(document: pdfium.PdfDocument, number: int) -> tuple[list[Line], bool]:
    """A page's typed lines, and whether there may be more to read in its pictures."""
    page = document[number]
    try:
        objects = Objects(page)
        text_page = page.get_textpage()
        lines = page_lines(text_page, objects.hidden(), page.get_width())
        text = " ".join(line.text for line in lines)
        if len(_NOT_LETTERS.findall(text)) * 2 > len(text):  # its fonts do not say which letters they draw
            return [], True
        words = max(text.count(" ") + bool(text), len(text) // 8)
        if words >= ocr.FEW_WORDS or objects.has_ocr_layer:
            return lines, False
        cover = objects.picture_cover()
        if not words:
            return lines, cover > 0 or objects.shapes >= _OUTLINED_TEXT
        # A scanner's stamp alone must not pass for the text of its page.
        return [] if cover >= _WHOLE_PAGE and words <= _STAMP_WORDS else lines, cover >= _LARGE_PICTURE
    finally:
        page.close()


def _recognise(page: pdfium.PdfPage, has_typed_text: bool, source: Source, draft: Draft) -> bool:
    source.restart_clock()
    try:
        if has_typed_text:
            Objects(page).remove_text()
        scale = min(_OCR_DPI / 72, ocr.LONGEST_SIDE / max(page.get_size()))
        draft.end_paragraph()
        return ocr.write(page.render(scale=scale, grayscale=True).to_pil(), source, draft)
    finally:
        page.close()
