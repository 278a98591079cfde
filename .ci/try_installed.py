"""Use an installed plagcheck as a newcomer would. Run it from an empty folder, with that install's Python."""

import json
import os
import socket
import subprocess
import sys
import time
import tomllib
import urllib.request
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

PLAGCHECK = Path(sys.executable).with_name("plagcheck")
os.environ["PLAGCHECK_DATA_DIR"] = "data"


def plagcheck(*arguments):
    return subprocess.run(
        [PLAGCHECK, *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout.strip()


def fetch(path, data=None):
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}{path}", data, {"Authorization": f"Bearer {token}"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
        return answer.read()


def wait_for(path, expected):
    for _ in range(600):
        with suppress(OSError):
            if expected in fetch(path):
                return
        time.sleep(0.1)
    sys.exit(f"{path} never held {expected}")


Path("essays").mkdir()
for name, text in tomllib.loads((files("plagcheck") / "sample_class.toml").read_text("utf-8"))[
    "essays"
].items():
    Path("essays", f"{name}.txt").write_text(text, "utf-8")
assert json.loads(plagcheck("scan", "essays", "--json", "--html", "report.html"))["pairs"]
assert "Amara Sample" in Path("report.html").read_text("utf-8")

plagcheck("createsuperuser", "--noinput", "--username", "admin", "--email", "admin@example.org")
token = plagcheck("token", "admin")
with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
with subprocess.Popen([PLAGCHECK, "serve", "--port", str(port)]) as server:
    try:
        wait_for("/sign-in/", b"Password")
        assert b"--accent" in fetch("/static/plagcheck/base.css")
        assert b"swagger-ui" in fetch("/api/v1/docs")
        set_id = json.loads(fetch("/api/v1/sample", b""))["id"]
        wait_for(f"/api/v1/sets/{set_id}", b'"ready"')
        pair_id = json.loads(fetch(f"/api/v1/sets/{set_id}/report"))["pairs"][0]["id"]
        assert fetch(f"/api/v1/pairs/{pair_id}/report.pdf").startswith(b"%PDF")
    finally:
        server.terminate()
print("The installed package scans and serves.")
