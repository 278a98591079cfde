"""`plagcheck compare`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import get_args

import click
import orjson

import similarity
from plagcheck.cli.paths import DOCUMENT, read_one
from plagcheck.cli.terminal import console, one_line
from plagcheck.intake.text import clean_name
from similarity import Measures, Pair
from similarity.classic import Weighting

_EXCERPT = 400


@click.command("compare", context_settings={"show_default": True})
@click.argument("a", type=DOCUMENT)
@click.argument("b", type=DOCUMENT)
@click.option(
    "--weighting",
    type=click.Choice(get_args(Weighting)),
    default="counts",
    help="What the cosine and the distance are taken over.",
)
@click.option(
    "--stop-words/--no-stop-words", default=True, help="Whether English words such as “the” are counted."
)
@click.option(
    "--handout", "handouts", type=DOCUMENT, multiple=True, help="A document whose text is not a match."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    *, a: Path, b: Path, weighting: Weighting, stop_words: bool, handouts: tuple[Path, ...], as_json: bool
) -> None:
    """Show the classic measures of two documents, and the passages that they share."""
    texts = read_one(a).text, read_one(b).text
    name_a, name_b = (clean_name(path.name if a.name != b.name else str(path)) for path in (a, b))
    measures = similarity.measures(*texts, weighting=weighting, stop_words=stop_words)
    pair = similarity.compare(*texts, handouts=[read_one(path).text for path in handouts])
    pair = replace(pair, a=name_a, b=name_b)
    if as_json:
        # The scan's own cosine gives way to the one that was asked for.
        result = asdict(pair) | asdict(measures) | {"weighting": weighting, "stop_words": stop_words}
        click.echo(orjson.dumps(result))
    else:
        _print(pair, measures, texts)


def _print(pair: Pair, measures: Measures, texts: tuple[str, str]) -> None:
    shares = f"{pair.share_a:.0%} of {pair.a}, {pair.share_b:.0%} of {pair.b}"
    lines = [
        f"Cosine              {measures.cosine:.5f}",
        f"Euclidean distance  {measures.euclidean:.5f}",
        f"Jaccard index       {measures.jaccard:.5f}",
        f"Copying score       {pair.score:.2f}",
        f"Words in passages   {pair.words:,} ({shares})",
        f"Shared terms        {one_line(', '.join(pair.terms[:10])) or 'none'}",
    ]
    for number, passage in enumerate(pair.passages, 1):
        excluded = f", not scored ({passage.excluded})" if passage.excluded else ""
        lines.append(f"\nPassage {number}: {passage.kind}{excluded}")
        for label, side, text in zip("AB", (passage.a, passage.b), texts, strict=True):
            lines.append(
                f"  {label} {side.start}-{side.end}: {one_line(text[side.start : side.end], _EXCERPT)}"
            )
    console().print("\n".join(lines), soft_wrap=True)
