import argparse
import tempfile
from pathlib import Path

from benchmarks import engine, features, pages, peers, reading, service
from benchmarks.bench import Bench

BENCHMARKS = {
    "peers": peers.run,
    "reading": reading.run,
    "extremes": engine.extremes,
    "huge": engine.huge,
    "upload": service.upload,
    "late": service.late,
    "archive": service.archive,
    "workers": service.workers,
    "features": features.run,
    "pages": pages.run,
}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("corpus", type=Path, help="a folder of essays as .txt files, used in order of name")
parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
parser.add_argument("--runs", type=int, default=3, help="each time shown is the median of this many")
parser.add_argument("--handouts", type=Path, help="a folder of the set readings, for `peers`")
options = parser.parse_args()
if unknown := set(options.names) - BENCHMARKS.keys():
    parser.error(f"no such benchmark: {', '.join(unknown)}")
essays = [path.read_text(encoding="utf-8") for path in sorted(options.corpus.glob("*.txt"))]
for name in options.names or BENCHMARKS:
    print(f"\n{name}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        BENCHMARKS[name](Bench(essays, Path(scratch), options.runs, options.handouts))
