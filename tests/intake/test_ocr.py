import io
import random
import textwrap

import docx
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from plagcheck.intake import ocr_available
from tests.intake.making import (
    ESSAY,
    OTHER_ESSAY,
    encoded,
    lines,
    needs_tesseract,
    pdf,
    photo,
    read_all,
    read_one,
    saved,
)

SENTENCE = "The harbour belongs to the gulls"
TYPED = "This page was typed."


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def scanned(canvas):
    canvas.setPageSize((300, 90))
    canvas.drawImage(ImageReader(photo(SENTENCE)), 0, 0, 300, 90)


def stamped(canvas):
    scanned(canvas)
    canvas.drawString(100, 5, "Scanned with a phone")


def scans():
    pasted = docx.Document()
    pasted.add_picture(io.BytesIO(encoded(photo(SENTENCE))))
    sideways = Image.Exif()
    sideways[0x0112] = 6
    return {
        "scan.pdf": pdf(scanned),
        "stamped.pdf": pdf(stamped),
        "photo.jpg": encoded(photo(SENTENCE).rotate(90, expand=True), "JPEG", exif=sideways),
        "pasted.docx": saved(pasted),
    }


def typed_around(picture):
    document = docx.Document()
    document.add_paragraph(ESSAY)
    document.add_picture(io.BytesIO(encoded(picture)))

    def page(canvas):
        lines(*textwrap.wrap(ESSAY, 80))(canvas)
        canvas.drawImage(ImageReader(picture), 72, 300, 450, 135)

    return {"essay.docx": saved(document), "essay.pdf": pdf(page)}


def screenshot():
    image = Image.new("RGB", (1000, 300), "white")
    ImageDraw.Draw(image).text((20, 20), textwrap.fill(OTHER_ESSAY, 70), "black", ImageFont.load_default(28))
    return image


@needs_tesseract
def test_a_picture_of_a_passage_in_a_typed_essay_is_read_and_a_caption_is_not(tmp_path):
    for reading in read_all(tmp_path, typed_around(screenshot())):
        assert "harbour at dawn" in reading.text and "Scouts inspect hollow trees" in reading.text
    for reading in read_all(tmp_path, typed_around(photo("Figure of a lighthouse"))):
        assert "lighthouse" not in reading.text and not reading.cautions


def test_a_scan_that_covers_its_own_text_is_not_read_twice(tmp_path):
    def page(canvas):
        lines(*textwrap.wrap(OTHER_ESSAY, 80))(canvas)
        canvas.drawImage(ImageReader(screenshot()), 50, 650, 500, 150)

    reading = read_one(tmp_path, "a.pdf", pdf(page))
    assert (reading.text.count("Scouts inspect"), reading.cautions) == (1, ())


def test_without_tesseract_a_picture_of_a_passage_gets_a_warning_and_a_photo_none(tmp_path, no_tesseract):
    for reading in read_all(tmp_path, typed_around(screenshot())):
        assert reading.wants_ocr and reading.cautions[0].message.startswith(
            "1 picture in it could not be read"
        )
    for reading in read_all(tmp_path, typed_around(Image.linear_gradient("L").resize((1000, 300)))):
        assert not reading.cautions


def test_without_tesseract_a_scan_is_not_checked(tmp_path, no_tesseract):
    assert not ocr_available()
    for refusal in read_all(tmp_path, scans()):
        assert refusal.cause == "needs_ocr"
        assert "scan" in refusal.reason and "Tesseract" in refusal.reason


def test_without_tesseract_a_partly_scanned_file_says_which_pages(tmp_path, no_tesseract):
    reading = read_one(tmp_path, "a.pdf", pdf(lines(TYPED), lines(), scanned, scanned))
    assert (reading.text, reading.wants_ocr) == (TYPED, True)
    assert reading.cautions[0].message.startswith("Pages 3–4 could not be read")


@needs_tesseract
def test_scans_and_photos_are_read(tmp_path):
    for reading in read_all(tmp_path, scans()):
        assert SENTENCE in reading.text
        assert not reading.cautions and not reading.wants_ocr


@needs_tesseract
def test_typed_and_scanned_pages_keep_their_order(tmp_path):
    reading = read_one(tmp_path, "a.pdf", pdf(lines(TYPED), scanned))
    assert (reading.text, reading.page_starts) == (f"{TYPED}\n\n{SENTENCE}", (0, len(TYPED) + 2))


@needs_tesseract
def test_an_illegible_page_is_named_and_not_taken_for_text(tmp_path):
    noise = Image.frombytes("L", (200, 200), random.Random(0).randbytes(40_000))
    tiff = encoded(photo(SENTENCE), "TIFF", save_all=True, append_images=[noise])
    reading, refusal = read_all(tmp_path, {"a.tiff": tiff, "b.png": encoded(noise)})
    assert (reading.text, reading.wants_ocr) == (SENTENCE, False)
    assert reading.cautions[0].message.startswith("Page 2 could not be read")
    assert refusal.cause == "no_text"
