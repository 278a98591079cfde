"""`plagcheck scan` beside other tools, whole process. Those that are not installed are left out."""

import shutil
import sys
from functools import partial
from importlib.util import find_spec

from benchmarks.bench import Bench, process, show
from tests.server import PLAGCHECK

VECTORISE = """
import os, pathlib
from sklearn.feature_extraction.text import TfidfVectorizer
rows = TfidfVectorizer(dtype="float32").fit_transform(p.read_text("utf-8") for p in pathlib.Path().iterdir())
"""
ALL_COSINES = "from sklearn.metrics.pairwise import cosine_similarity; cosine_similarity(rows) >= 0.8"
TOP_COSINES = """
from sparse_dot_topn import sp_matmul_topn
sp_matmul_topn(rows, rows.T.tocsr(), top_n=100, threshold=0.8, n_threads=os.cpu_count())
"""


def run(bench: Bench) -> None:
    for count in (200, 2000, 11_000):
        essays = bench.essays(count)
        folder, files = bench.folder(str(count), essays), [f"{name}.txt" for name in essays]
        peers = {"scikit-learn": [sys.executable, "-c", VECTORISE + ALL_COSINES]}
        if find_spec("sparse_dot_topn"):
            peers["sparse_dot_topn"] = [sys.executable, "-c", VECTORISE + TOP_COSINES]
        if shutil.which("copydetect") and count == 200:
            peers["copydetect"] = ["copydetect", "-t", ".", "-e", "txt", "-a", "-f", "-O", "../report.html"]
        if shutil.which("sim_text"):
            peers["SIM, one source per run"] = ["sim_text", "-p", "-T", "-t", "20", *files]
        if shutil.which("sim_text") and count == 2000:
            peers["SIM, each pair"] = ["sim_text", "-p", "-e", "-s", "-T", "-t", "20", *files]
        handouts = ["--handout", bench.handouts.resolve()] if bench.handouts else []
        commands = [PLAGCHECK, "scan", "--json", ".", *handouts], *peers.values()
        ours, *theirs = bench.in_turns(*(partial(process, *command, folder=folder) for command in commands))
        for name, cost in zip(peers, theirs, strict=True):
            show(f"{count} essays, {name}", cost, "plagcheck", ours)
