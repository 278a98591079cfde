"""Reading the overview's pages as a teacher would."""

import csv
import io

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.essays import essay


def page(person, url_name, row_id, **query):
    answer = person.pages.get(reverse(url_name, args=[row_id]), query)
    assert answer.status_code == 200
    return LexborHTMLParser(answer.text)


def words(node):
    return " ".join(node.text().split())


def texts(html, selector):
    return [words(node) for node in html.css(selector)]


def cases(html):
    """The queue's rows, each as the names in it or as "Group of N"."""
    rows = texts(html, "#cases > .rows > li > .who .names, #cases summary .names")
    return [row if row.startswith("Group") else set(row.split(" and ")) for row in rows]


def table(answer):
    assert answer.streaming
    return list(csv.reader(io.StringIO(b"".join(answer.streaming_content).decode("utf-8-sig"))))


def honest(count, label="Honest"):
    return {f"{label} {number:03}": essay(f"{label}{number}", 12) for number in range(count)}


def trio():
    return dict.fromkeys(("Gus Berg", "Hana Ito", "Ivo Novák"), essay("trio"))


SLOGAN = essay("slogan", 2)


def with_slogan(count=30, holders=14):
    """A class in which many have the same two sentences."""
    written = {f"Writer {number:03}": essay(f"writer{number}", 30) for number in range(count)}
    return written | {name: f"{written[name]}\n\n{SLOGAN}" for name in list(written)[:holders]}
