"""The smaller features of the CLI and the Python package, on a class and on ten times as much."""

from collections.abc import Callable

import similarity
from benchmarks.bench import Bench, Cost, show
from benchmarks.texts import as_pdf, with_copies
from tests.server import PLAGCHECK


def costs(bench: Bench, count: int) -> dict[str, Cost]:
    texts = with_copies(bench.essays(count))
    folder = bench.folder(str(count), texts)
    long_a = "\n\n".join(bench.corpus[: count // 20])
    long_b = "\n\n".join(bench.corpus[count // 40 : count // 20 + count // 40])
    pair = bench.folder(f"pair{count}", {"a": long_a, "b": long_b})
    (pdf := bench.scratch / f"{count}.pdf").write_bytes(as_pdf(long_a))
    query = bench.corpus[0][:200]
    calls: dict[str, Callable[[], object]] = {
        "similarity.scan": lambda: similarity.scan(texts),
        "similarity.compare": lambda: similarity.compare(long_a, long_b),
        "similarity.measures": lambda: similarity.measures(long_a, long_b),
        "similarity.search": lambda: similarity.search(query, texts),
    }
    return {name: bench.call(call) for name, call in calls.items()} | {
        "plagcheck scan": bench.scan(folder),
        "plagcheck scan --html": bench.scan(folder, "--html", bench.scratch / "report.html"),
        "plagcheck scan --matrix": bench.scan(folder, "--matrix", bench.scratch / "matrix.csv"),
        "plagcheck scan --archive": bench.scan(pair, "--archive", folder),
        "plagcheck compare": bench.command(PLAGCHECK, "compare", pair / "a.txt", pair / "b.txt"),
        "plagcheck search": bench.command(PLAGCHECK, "search", query, folder),
        "plagcheck extract": bench.command(PLAGCHECK, "extract", pdf),
    }


def run(bench: Bench) -> None:
    small, large = costs(bench, 200), costs(bench, 2000)
    for name in small:
        show(f"{name}, large", large[name], "a tenth of it", small[name])
