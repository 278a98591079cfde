"""`plagcheck search`."""

import tempfile
from pathlib import Path
from typing import Literal

import click
import orjson

import similarity
from plagcheck.cli.loading import Loader
from plagcheck.cli.paths import EXISTING, limits
from plagcheck.cli.terminal import console, one_line, progress_bar


@click.command("search", context_settings={"show_default": True})
@click.argument("query")
@click.argument("paths", metavar="PATH...", type=EXISTING, nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1), default=10, help="The most sentences to show.")
@click.option(
    "--measure", type=click.Choice(["cosine", "euclidean"]), default="cosine", help="What ranks them."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    *, query: str, paths: tuple[Path, ...], limit: int, measure: Literal["cosine", "euclidean"], as_json: bool
) -> None:
    """Show the sentences that are closest to a question or a suspicious sentence.

    A PATH is a file, a folder or a zip.
    """
    with tempfile.TemporaryDirectory(prefix="plagcheck-") as scratch, progress_bar() as progress:
        loader = Loader(Path(scratch), limits(), progress)
        texts = {name: reading.text for name, reading in loader.texts("Reading documents", paths).items()}
    hits = similarity.search(query, texts, limit, measure=measure)
    found = [(hit, texts[hit.name][hit.start : hit.end]) for hit in hits]
    if as_json:
        rows = [
            {
                "document": hit.name,
                "start": hit.start,
                "end": hit.end,
                measure: hit.score,
                "sentence": sentence,
            }
            for hit, sentence in found
        ]
        click.echo(orjson.dumps({"hits": rows, "not_checked": loader.not_checked}))
        return
    lines = [
        f"{hit.score:.3f}  {one_line(hit.name)}, {hit.start}-{hit.end}\n       {one_line(sentence)}"
        for hit, sentence in found
    ] or ["No sentence has a word of the query."]
    lines += [one_line(f"Not searched: {refusal.file}: {refusal.reason}") for refusal in loader.not_checked]
    console().print("\n".join(lines), soft_wrap=True)
