"""The engine on very large and on degenerate input."""

from dataclasses import replace

import similarity
from benchmarks.bench import Bench, show
from benchmarks.texts import generate, named


def extremes(bench: Bench) -> None:
    ordinary = bench.essays(2000)
    median_essay = sorted(ordinary.values(), key=len)[1000]
    identical = dict.fromkeys(ordinary, median_essay)
    words = " ".join(bench.corpus).split()
    first, second = " ".join(words[:200_000]), " ".join(words[-200_000:])

    def as_essays(count: int) -> dict[str, str]:
        return named([" ".join(words[start : start + 400]) for start in range(0, count, 400)])

    cases = {
        "2,000 identical essays": (identical, ordinary),
        "two theses of 200,000 words": (named([first, second]), as_essays(400_000)),
        "the same thesis twice": (named([first, first]), as_essays(400_000)),
        "one word 100,000 times, twice": (named(["word " * 100_000] * 2), as_essays(200_000)),
    }
    assert [len(group) for group in similarity.scan(identical).groups] == [2000]
    for number, (what, (odd, usual)) in enumerate(cases.items()):
        in_python = [bench.call(lambda texts=texts: similarity.scan(texts)) for texts in (odd, usual)]
        show(f"{what}, Python", in_python[0], "as much ordinary text", in_python[1])
        folders = bench.folder(f"odd{number}", odd), bench.folder(f"usual{number}", usual)
        show(f"{what}, CLI", bench.scan(folders[0]), "as much ordinary text", bench.scan(folders[1]))


def huge(bench: Bench) -> None:
    """Four times the essays are sixteen times the cosines."""
    once, texts = replace(bench, runs=1), generate(bench.corpus, 100_000)
    quarter = once.scan(bench.folder("quarter", named(texts[:25_000])))
    show("100,000 generated essays", once.scan(bench.folder("all", named(texts))), "25,000", quarter)
