"""Web pages, and Markdown by way of HTML."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from plagcheck.intake import reasons
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source
from plagcheck.intake.text import decode

_LEFT_OUT = re.compile("head|title|script|style|noscript|template|del|rt|rp|select|iframe|svg")
_BLOCK = re.compile(
    "p|div|h[1-6]|li|[duo]l|d[dt]|t[dhr]|table|caption|blockquote|pre|hr|section|article|aside|header|footer"
    "|main|nav|figure|figcaption|address|center|details|summary|form|fieldset|legend"
)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_TAKES_NO_ROOM = re.compile(
    r"display:\s*none|font-size:\s*(?:0|[0-3](?:\.\d+)?p[xt])(?![\d.])", re.IGNORECASE
)
_WHITE = r"(?:white|#fff(?:fff)?\b|rgb\(255,\s*255,\s*255\))"
_WHITE_INK = re.compile(rf"(?<![\w-])color:\s*{_WHITE}", re.IGNORECASE)
_BACKGROUND = re.compile(
    rf"""(?:background[\w-]*\s*[:=]|bgcolor\s*=)[\s"']*+(?!{_WHITE}|transparent)""", re.I
)
_REDIRECT = re.compile(r"""http-equiv=["']?refresh["']?\s+content=["']?0\s*;\s*url""", re.IGNORECASE)


def read(source: Source, draft: Draft) -> None:
    if _REDIRECT.search(source.text):
        raise reasons.link()
    _write(source.text, draft)


def read_markdown(source: Source, draft: Draft) -> None:
    from markdown_it import MarkdownIt

    # Without raw HTML, so that "<script>" in an essay is text and hides nothing after it.
    _write(MarkdownIt("commonmark", {"html": False}).enable("table").render(source.text), draft)


def read_mhtml(source: Source, draft: Draft) -> None:
    import email

    parts = list(email.message_from_bytes(source.data).walk())
    for kind, write in (("text/html", _write), ("text/plain", lambda text, draft: draft.add(text))):
        for part in parts:
            if part.get_content_type() == kind and isinstance(data := part.get_payload(decode=True), bytes):
                write(decode(data), draft)
                return


def _write(html: str, draft: Draft) -> None:
    on_white = not _BACKGROUND.search(html)
    try:
        root = LexborHTMLParser(html).root
    except SelectolaxError as error:  # all text is valid HTML, so nothing else can fail
        raise MemoryError from error
    # A stack, since pages nest deeper than Python recurses. None ends a paragraph.
    stack: list[tuple[LexborNode | None, bool]] = [(root, False)]
    while stack:
        node, preformatted = stack.pop()
        if node is None:
            draft.end_paragraph()
        elif node.is_text_node:
            text = node.text_content or ""
            draft.add(text if preformatted else _SPACE.sub(" ", text))
        elif (tag := node.tag or "") == "br":
            draft.add("\n")
        elif node.is_element_node and not _LEFT_OUT.fullmatch(tag):
            style = node.attrs.get("style") or ""
            if _BLOCK.fullmatch(tag):
                draft.end_paragraph()
                stack.append((None, False))
            children = list(node.iter(include_text=True))
            # Only the innermost element is judged, since anything inside could undo its style.
            is_innermost = style and all(child.is_text_node for child in children)
            if is_innermost and on_white and _WHITE_INK.search(style):
                draft.hide(node.text(), takes_room=True)
            elif is_innermost and _TAKES_NO_ROOM.search(style):
                draft.hide(node.text(), takes_room=False)
            else:
                stack += [(child, preformatted or tag == "pre") for child in reversed(children)]
