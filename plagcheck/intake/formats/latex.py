"""LaTeX source: the words that it would print."""

import re
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source

_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_SILENT = ("ref", "eqref", "includegraphics", "maketitle", "today")
_CITATION = re.compile(r"\\([A-Za-z]{0,12}[Cc]ite[a-z]{0,12}|bibitem|(?:page|auto|[cC])ref)\b")
_WRAPPERS = {  # whose words pylatexenc would drop, each with its arguments
    **dict.fromkeys(("texttt", "textsf", "textup", "textmd", "mbox", "fbox"), "{"),
    **dict.fromkeys(("makebox", "framebox"), "[[{"),
    "parbox": "[[[{{",
}
_COMMENT_BLOCK = re.compile(r"\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)", re.DOTALL)


def read(source: Source, draft: Draft) -> None:
    notes: list[str] = []

    def last_argument(node: Any, l2tobj: Any) -> str:  # pylatexenc passes arguments by these names
        return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:]))

    def set_aside(node: Any, l2tobj: Any) -> str:
        notes.append(last_argument(node, l2tobj))
        return ""

    def own_paragraph(node: Any, l2tobj: Any) -> str:
        return f"\n\n{last_argument(node, l2tobj)}\n\n"

    def verbatim(node: Any) -> str:
        return str(node.nodeargd.verbatim_text)

    citations = set(_CITATION.findall(source.text))
    signatures = {"caption": "*[{", "href": "{{", "paragraph": "*[{"} | dict.fromkeys(citations, "*[[{")
    signatures |= _WRAPPERS
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category("ours", [MacroSpec(*named) for named in signatures.items()], prepend=True)
    replacements: dict[str, object] = {
        **dict.fromkeys(_WRAPPERS, last_argument),
        **dict.fromkeys((*_HEADINGS, "caption", "title", "author"), own_paragraph),
        **dict.fromkeys((*_SILENT, *citations), ""),
        "verb": verbatim,
        "footnote": set_aside,
        "href": "%(2)s",
        "item": "\n\n",
    }
    meanings = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, replacement) for name, replacement in replacements.items()]
    environments = [latex2text.EnvironmentTextSpec("verbatim", verbatim)]
    meanings.add_context_category("ours", macros, environments, prepend=True)
    converter = latex2text.LatexNodes2Text(meanings)

    preamble, begin, body = _COMMENT_BLOCK.sub("", source.text).partition(r"\begin{document}")
    titles = "".join(re.findall(r"(?m)^\s*\\(?:title|author)\{.*\}\s*$", preamble))
    latex = titles + body.partition(r"\end{document}")[0] if begin else preamble
    text = converter.latex_to_text(latex, latex_context=syntax)
    for paragraph in (*re.split(r"\n\s*\n", text), *notes):
        draft.add(paragraph.replace("\n", " "))
        draft.end_paragraph()
