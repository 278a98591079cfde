"""LaTeX source: the words that it would print."""

import re
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source

_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_SILENT = ("cite", "citep", "citet", "ref", "eqref", "includegraphics", "maketitle", "today")
_COMMENT_BLOCK = re.compile(r"\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)", re.DOTALL)


def read(source: Source, draft: Draft) -> None:
    notes: list[str] = []

    def set_aside(node: Any, l2tobj: Any) -> str:  # pylatexenc passes arguments by these names
        notes.append(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:]))
        return ""

    def own_paragraph(node: Any, l2tobj: Any) -> str:
        return f"\n\n{l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:])}\n\n"

    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "ours",
        [MacroSpec("caption", "*[{"), MacroSpec("href", "{{"), MacroSpec("paragraph", "*[{")],
        prepend=True,
    )
    replacements: dict[str, object] = {
        **dict.fromkeys((*_HEADINGS, "caption", "title", "author"), own_paragraph),
        **dict.fromkeys(_SILENT, ""),
        "footnote": set_aside,
        "href": "%(2)s",
        "item": "\n\n",
    }
    meanings = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, replacement) for name, replacement in replacements.items()]
    meanings.add_context_category("ours", macros, prepend=True)
    converter = latex2text.LatexNodes2Text(meanings)

    preamble, begin, body = _COMMENT_BLOCK.sub("", source.text).partition(r"\begin{document}")
    titles = "".join(re.findall(r"(?m)^\s*\\(?:title|author)\{.*\}\s*$", preamble))
    latex = titles + body.partition(r"\end{document}")[0] if begin else preamble
    text = converter.latex_to_text(latex, latex_context=syntax)
    for paragraph in (*re.split(r"\n\s*\n", text), *notes):
        draft.add(paragraph.replace("\n", " "))
        draft.end_paragraph()
