"""Inputs for the benchmarks."""

import io
import textwrap

import docx
import numpy as np
from reportlab.pdfgen.canvas import Canvas

NEW_WORDS = 0.01  # the share of words that the corpus lacks, so that the vocabulary keeps growing


def named(texts: list[str], prefix: str = "s") -> dict[str, str]:
    return {f"{prefix}{number:06}": text for number, text in enumerate(texts)}


def generate(corpus: list[str], count: int, words: int = 400, seed: int = 0) -> list[str]:
    """Texts in which words, and pairs of words, are as frequent as in the corpus."""
    rng = np.random.default_rng(seed)
    ids: dict[str, int] = {}
    running = np.array(
        [ids.setdefault(word, len(ids)) for text in corpus for word in text.replace('"', "").split()]
    )
    successors = np.roll(running, -1)[np.argsort(running, kind="stable")]
    frequency = np.bincount(running)
    first = np.cumsum(frequency) - frequency
    chosen = np.empty((count, words), np.int32)
    current = rng.choice(running, count)
    for column in range(words):
        chosen[:, column] = current = successors[first[current] + rng.integers(frequency[current])]
    rare = ["".join(letters) for letters in rng.choice(list("abcdefghiklmnoprstuw"), (200_000, 8))]
    is_new = rng.random(chosen.shape) < NEW_WORDS
    chosen[is_new] = len(ids) + rng.zipf(1.1, is_new.sum()) % len(rare)
    vocabulary = np.array([*ids, *rare], object)
    return [" ".join(vocabulary[row]) for row in chosen]


def with_copies(texts: dict[str, str]) -> dict[str, str]:
    """One student in twenty takes the first half of the previous one's text."""
    names, copied = list(texts), dict(texts)
    for source, copier in zip(names[::20], names[1::20], strict=False):
        copied[copier] += " " + texts[source][: len(texts[source]) // 2]
    return copied


def as_documents(texts: dict[str, str]) -> dict[str, bytes]:
    """Every other text as DOCX, and the rest as PDF."""
    return {
        f"{name}.{'pdf' if number % 2 else 'docx'}": (as_pdf if number % 2 else as_docx)(text)
        for number, (name, text) in enumerate(texts.items())
    }


def as_docx(text: str) -> bytes:
    document, out = docx.Document(), io.BytesIO()
    for paragraph in text.split("\n\n"):
        document.add_paragraph("".join(filter(str.isprintable, " ".join(paragraph.split()))))
    document.save(out)
    return out.getvalue()


def as_pdf(text: str) -> bytes:
    canvas = Canvas(out := io.BytesIO())
    lines = [line for paragraph in text.split("\n\n") for line in (*textwrap.wrap(paragraph, 85), "")]
    for start in range(0, len(lines), 48):
        page = canvas.beginText(60, 780)
        page.textLines(lines[start : start + 48])
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()
    return out.getvalue()
