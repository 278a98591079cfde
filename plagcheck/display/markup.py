"""Paragraphs as HTML. A template would take seconds over the pieces of a thesis."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from plagcheck.display.papers import Paragraph, Piece
from plagcheck.display.wording import EXCLUSIONS

CHUNK = 3000  # characters; of a long text, the browser lays out only the chunks in view


def as_html(paragraphs: Iterable[Paragraph]) -> SafeString:
    parts, size = ['<div class="chunk">'], 0
    for paragraph in paragraphs:
        if size > CHUNK:
            parts.append('</div><div class="chunk">')
            size = 0
        size += sum(len(piece.text) for piece in paragraph.pieces)
        parts.append('<p dir="auto" class="runs-on">' if paragraph.runs_on else '<p dir="auto">')
        parts += [*_marks(paragraph.pieces), "</p>"]
    # The essay's own text is escaped, so this can only be the first piece that a search found.
    html = "".join([*parts, "</div>"]).replace(" data-found>", ' id="found" data-found>', 1)
    return mark_safe(html)


def _marks(pieces: list[Piece]) -> Iterator[str]:
    for highlights, run in groupby(pieces, key=lambda piece: piece.highlights):
        inner = "".join(map(_piece, run))
        if highlights:
            numbers = " ".join(str(highlight.number) for highlight in highlights)
            yield f'<mark class="{highlights[0].hue}" data-numbers="{numbers}">{inner}</mark>'
        else:
            yield inner


def _piece(piece: Piece) -> str:
    """Numbers and page marks are drawn by CSS, so that copying from the page gives only the text."""
    html = escape(piece.text)
    if piece.terms:
        html = f'<span data-terms="{" ".join(map(str, piece.terms))}">{html}</span>'
    if piece.is_changed:
        html = f'<span class="changed">{html}</span>'
    if piece.region:
        reason = escape(str(EXCLUSIONS[piece.region]))
        html = f'<span class="region {piece.region}" title="{reason}">{html}</span>'
    if piece.is_found:
        html = f"<span data-found>{html}</span>"
    for h in reversed(piece.opens):
        chip = '<a class="chip {}" id="{}" href="{}" data-number="{}" aria-label="{}"></a>'
        html = f"{format_html(chip, h.hue, h.anchor, h.link, h.number, h.label)}{html}"
    if piece.page:
        label = escape(_("page %(number)d") % {"number": piece.page})
        html = f'<span class="page-start" data-label="{label}"></span>{html}'
    return html
