"""A running plagcheck in either mode, and what must be true of it after any fault."""

import json
import os
from pathlib import Path

import requests

import similarity
from tests.essays import a_class, essay
from tests.production.gates import Gates
from tests.server import PASSWORD, Server, wait_for

LATE = {"Gus Late": essay("finn")}  # a copy that arrives after the first report


def class_of(size, seed=""):
    """`a_class`, filled up with honest essays."""
    return a_class() | {f"Student {number}": essay(f"{seed}{number}") for number in range(size - 6)}


def findings(report):
    """A list, so that a doubled pair shows."""
    return sorted(
        (*sorted((p["a"], p["b"])), round(p["score"], 5), round(p["cosine"], 5), len(p["passages"]))
        for p in report["pairs"]
    )


def assert_right(report, texts):
    """The report has every student once, and just what the engine finds when called directly."""
    assert sorted(submission["name"] for submission in report["submissions"]) == sorted(texts)
    assert all(len(submission["files"]) == 1 for submission in report["submissions"])
    assert report["not_checked"] == []
    expected = [
        {name: getattr(pair, name) for name in ("a", "b", "score", "cosine", "passages")}
        for pair in similarity.scan(texts).pairs
    ]
    assert expected
    assert findings(report) == findings({"pairs": expected})


class School(Server):
    """Embedded, or web, worker and beat if the environment names a broker. Leases are short."""

    def __init__(self, folder, **environment):
        self.gates = Gates(Path(folder, "gates"))
        quick = {"PLAGCHECK_LEASE_SECONDS": "6", "PLAGCHECK_LARGE_SET": "20", "PLAGCHECK_LOG_LEVEL": "info"}
        super().__init__(folder, **quick | self.gates.environment | environment)
        self.data = Path(self.env["PLAGCHECK_DATA_DIR"])
        self.roles = ("worker", "beat", "web") if "REDIS_URL" in environment else ("serve",)
        self.running = {}

    def open(self):
        self.command("migrate")
        self.add_administrator()
        self.revive()
        return self

    def revive(self):
        """Start whatever is not running."""
        for role in self.roles:
            if role not in self.running or self.running[role].poll() is not None:
                self.running[role] = self.start(role) if role in ("web", "serve") else self.spawn(role)

    def process(self, role):
        return self.running.get(role) or self.running["serve"]

    def last_report(self, set_id):
        return self.api("GET", f"/sets/{set_id}/report")

    def send(self, set_id, content=b"Some words."):
        """One file, and the answer whatever it is."""
        return self.session.post(
            f"{self.url}/api/v1/sets/{set_id}/files", files={"files": ("Late.txt", content)}
        )

    def review(self, pair, verdict="confirmed"):
        self.api("POST", f"/pairs/{pair['id']}/reviews", {"verdict": verdict, "note": "Seen."})

    def reviewed_set(self):
        """A scanned set of `a_class` with one verdict, and its report."""
        set_id = self.new_set(a_class())
        self.review(self.report(set_id)["pairs"][0])
        return set_id, self.report(set_id)

    def assert_nothing_lost(self, set_id, before):
        """Once LATE is in the report, so is all that was there before."""
        after = self.report(set_id)
        assert_right(after, a_class() | LATE)
        verdicts = {pair["id"]: pair["verdict"] for pair in after["pairs"]}
        assert all(verdicts[pair["id"]] == pair["verdict"] for pair in before["pairs"])

    def stored(self, set_id, purpose):
        return [path for path in (self.data / "files" / set_id / purpose).rglob("*") if path.is_file()]

    def assert_nothing_left_over(self, set_id, originals=7):
        def is_tidy():
            counts = [len(self.stored(set_id, purpose)) for purpose in ("uploads", "originals", "cache")]
            return counts == [0, originals, 2] and not self.in_scratch()

        wait_for(is_tidy, "leftovers to be removed")

    def in_scratch(self):
        walk = os.walk(self.data / "scratch")
        return [name for _folder, _folders, names in walk for name in names if not name.endswith(".lock")]

    def logged(self, message, **fields):
        entries = [json.loads(line) for line in self.log.read_text().split("\n")[:-1] if line.startswith("{")]
        return [entry for entry in entries if entry.items() >= (fields | {"message": message}).items()]

    def signed_in(self):
        """A session for the pages."""
        pages = requests.Session()
        pages.trust_env = False
        pages.get(f"{self.url}/sign-in/")
        form = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": pages.cookies["csrftoken"]}
        assert pages.post(f"{self.url}/sign-in/", form).url == f"{self.url}/"
        pages.headers["X-CSRFToken"] = pages.cookies["csrftoken"]
        return pages
