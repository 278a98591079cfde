"""Scans and photos, through Tesseract when it is installed."""

import io
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from plagcheck.intake import reasons
from plagcheck.intake.disk import ocr_available
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 4000  # pixels; more is slower and no more accurate
LITTLE_TEXT = 200  # characters; a document or page with fewer may have its real text in a picture

_SMALLEST_PICTURE = 150_000  # pixels; logos and icons are smaller
_LEAST_CONFIDENCE = 55  # of 100; handwriting and noise come out lower
_MOST_LANGUAGES = 4
_FEWEST_WORDS = 15  # in a picture among typed text; fewer are labels, or a logo
_LEAST_PAPER = 0.6  # the share of a picture of writing that is its background
_PAPER_SHADES = 90  # of 256, allowing for uneven light
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d])-\n(?=[^\W\dA-Z])")


class _Found(NamedTuple):
    text: str
    is_legible: bool


def read(source: Source, draft: Draft) -> None:
    """An image file. Only a TIFF has pages; other formats' frames are previews or animation."""
    from PIL import Image, ImageSequence

    try:
        image = Image.open(io.BytesIO(source.data))
    except Image.DecompressionBombError as error:
        raise reasons.Unreadable(
            "limit", "The picture has too many pixels. Ask for a smaller copy."
        ) from error
    pages = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
    for number, page in enumerate(pages, 1):
        if number > 1:
            draft.start_page()
        if not write(page, source, draft):
            draft.unread_pages.append(number)


def read_pictures(pictures: Iterable[bytes], source: Source, draft: Draft) -> None:
    """Pages and passages that were photographed and pasted into a document."""
    add = write_among_text if draft.length >= LITTLE_TEXT else write
    for data in pictures:
        from PIL import Image

        try:
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP"))
            if image.width * image.height < _SMALLEST_PICTURE:
                continue
        except (OSError, Image.DecompressionBombError):  # drawings and embedded objects
            continue
        draft.unread_pictures += not add(image, source, draft)


def write(image: "Image", source: Source, draft: Draft) -> bool:
    """Add a page's words to the draft. False if it holds something that could not be read."""
    source.restart_clock()
    page = _on_paper(image)
    if _is_blank(page):
        return True
    text, is_legible = _recognise(page, source.limits.read_seconds)
    if is_legible:
        draft.add(text)
        draft.end_paragraph()
    return is_legible and bool(text)


def write_among_text(image: "Image", source: Source, draft: Draft) -> bool:
    """As `write`, for a picture in typed work. Most are illustrations, and none may cost the typed text."""
    source.restart_clock()
    try:
        page = _on_paper(image)
        if _is_blank(page) or not _may_be_writing(page):
            return True
        text, is_legible = _recognise(page, source.limits.read_seconds)
    except (OSError, ValueError, SyntaxError, MemoryError, reasons.Unreadable):
        return False
    if len(text.split()) < _FEWEST_WORDS and len(text) < LITTLE_TEXT / 2:
        return is_legible or bool(text)
    if is_legible:
        draft.end_paragraph()
        draft.add(text)
        draft.end_paragraph()
    return is_legible


def _may_be_writing(page: "Image") -> bool:
    counts = page.histogram()
    paper = max(sum(counts[shade : shade + _PAPER_SHADES]) for shade in range(256))
    return paper >= _LEAST_PAPER * sum(counts)


def _on_paper(image: "Image") -> "Image":
    """Upright, grey and no larger than is useful."""
    from PIL import Image, ImageOps

    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    elif image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda value: value * (1 / 256))
    image = image.convert("L")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return image


def _is_blank(page: "Image") -> bool:
    shades = [shade for shade, count in enumerate(page.histogram()) if count]
    return shades[-1] - shades[0] < 32


def _recognise(page: "Image", seconds: int) -> _Found:
    import subprocess

    if not ocr_available():
        return _Found("", is_legible=False)
    pixels = io.BytesIO()
    page.save(pixels, "PPM")  # never the uploaded bytes: Tesseract takes text for a list of files to open
    # Mode 1 also turns a page that was photographed sideways.
    options = ["-l", _languages(), "--psm", "1", "-c", "tessedit_create_tsv=1"]
    try:
        table = _tesseract("stdin", "stdout", *options, stdin=pixels.getvalue(), seconds=seconds * 0.9)
    except subprocess.TimeoutExpired:
        return _Found("", is_legible=False)
    paragraphs: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    letters = confidence = 0.0
    for row in table.splitlines()[1:]:
        _, _, block, paragraph, line, *_, sureness, word = row.split("\t")
        if word.strip():
            paragraphs[block, paragraph][line].append(word)
            letters += len(word)
            confidence += len(word) * float(sureness)
    texts = ("\n".join(map(" ".join, lines.values())) for lines in paragraphs.values())
    joined = "\n\n".join(_LINE_END_HYPHEN.sub("", text).replace("\n", " ") for text in texts)
    return _Found(joined, is_legible=confidence >= letters * _LEAST_CONFIDENCE)


@cache
def _languages() -> str:
    """Those asked for, or else those installed; each one more makes every page slower."""
    if chosen := os.environ.get("PLAGCHECK_OCR_LANGUAGES"):
        return chosen
    installed = [name for name in _tesseract("--list-langs").splitlines()[1:] if name not in ("osd", "snum")]
    return "+".join(installed) if 0 < len(installed) <= _MOST_LANGUAGES else "eng"


def _tesseract(*arguments: str, stdin: bytes = b"", seconds: float = 30) -> str:
    import subprocess  # slow to load, and few files need it

    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads only fight our other children
    command = ["tesseract", *arguments]
    run = subprocess.run(command, input=stdin, capture_output=True, timeout=seconds, env=environment)
    if run.returncode:
        raise reasons.Unreadable(
            "needs_ocr",
            "It is a scan or a photo, and Tesseract failed on it. "
            "Check that its language data is installed, also for any in PLAGCHECK_OCR_LANGUAGES.",
        )
    return run.stdout.decode(errors="replace")
