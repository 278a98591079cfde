"""Reading the review pages and PDFs as a user would."""

import pypdfium2
from selectolax.lexbor import LexborHTMLParser

from plagcheck.models import Pair
from tests.essays import essay

ONE, TWO = essay("first passage", 6), essay("second passage", 4)


def two_passages():
    """Chloe and Dev share two passages, far apart and in the opposite order."""
    return {
        "Chloe Martin": f"{ONE}\n\n{essay('chloe', 36)}\n\n{TWO}",
        "Dev Patel": f"{essay('dev start', 12)}\n\n{TWO}\n\n{essay('dev', 36)}\n\n{ONE}",
        "Eunji Park": essay("eunji"),
        "Finn Walsh": essay("finn"),
    }


def pair_of(document_set, *names):
    return Pair.objects.with_sides().get(document_set=document_set, a__name__in=names, b__name__in=names)


def parsed(answer, status=200):
    assert answer.status_code == status
    return LexborHTMLParser(answer.content.decode())


def visit(person, row):
    return parsed(person.pages.get(row if isinstance(row, str) else row.get_absolute_url()))


def said(page, selector="main"):
    return " ".join(" ".join(node.text() for node in page.css(selector)).split())


def pane_of(page, name):
    """The selector of the pane under this name."""
    (letter,) = (letter for letter in "ab" if said(page, f"#name-{letter}") == name)
    return f".pane.side-{letter}"


def submit(person, page, verdict, note="", *, group=False):
    """Press a verdict's button on a page that was loaded earlier."""
    form = page.css_first("form.decide")
    fields = {"verdict": verdict, "note": note, "seen": form.css_first("[name=seen]").attrs["value"]}
    if group:
        fields["group"] = form.css_first("[name=group]").attrs["value"]
    return person.pages.post(form.attrs["action"], fields)


def pdf_text(answer):
    assert (answer.status_code, answer["Content-Type"]) == (200, "application/pdf")
    pages = pypdfium2.PdfDocument(answer.getvalue())
    return " ".join(
        " ".join(page.get_textpage().get_text_range() for page in pages).replace("\u200b", "").split()
    )


def opening(text):
    """Enough words to recognise a text by, and few enough to stand on one line."""
    return " ".join(text.split()[:3])


def everything(person, pair, *, copies="ab"):
    """All that the pages, PDFs and API say about a pair, by address."""
    base = f"/pairs/{pair.id}/"
    found = {base: person.pages.get(base).content.decode()}
    for name in ("report", *(f"copy-{side}" for side in copies)):
        found[f"{base}{name}.pdf"] = pdf_text(person.pages.get(f"{base}{name}.pdf"))
    found["submission"] = person.pages.get(pair.a.get_absolute_url()).content.decode()
    for path in (
        f"/pairs/{pair.id}",
        f"/pairs/{pair.id}/reviews",
        f"/submissions/{pair.a_id}/matches",
        f"/sets/{pair.document_set_id}/report",
    ):
        found[path] = str(person.api("GET", path))
    return found
