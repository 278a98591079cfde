"""Keeps a small data folder from this release, which every later one must be able to open.

Run `python -m tests.production.kept_folder` when releasing, and commit the new file. Never remake
that of a version which has been released.
"""

import json
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.essays import a_class
from tests.server import Server

KEPT = Path(__file__).with_name("releases")


def keep():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.add_administrator()
        process = server.start()
        set_id = server.new_set(a_class(), handouts={"Prompt": "Write about the river in your town."})
        pair = server.report(set_id)["pairs"][0]
        server.api(
            "POST", f"/pairs/{pair['id']}/reviews", {"verdict": "confirmed", "note": "The same essay."}
        )
        server.api("PUT", f"/sets/{set_id}/schedule", {"every": "week"})
        expected = {"set": set_id, "report": server.report(set_id), "texts": a_class()}
        process.terminate()
        process.wait()

        data = Path(folder, "data")
        no_secrets = "ApiToken.objects.all().delete(); User.objects.update(password='!')"
        server.command("shell", "-c", no_secrets)
        server.command("backup", f"{folder}/backup.zip")
        with closing(sqlite3.connect(data / "plagcheck.sqlite3")) as database:
            database.execute("VACUUM")
        KEPT.mkdir(exist_ok=True)
        with zipfile.ZipFile(KEPT / f"{version('plagcheck')}.zip", "w", zipfile.ZIP_DEFLATED) as kept:
            for path in sorted([data / "plagcheck.sqlite3", *(data / "files").rglob("*")]):
                kept.write(path, path.relative_to(folder))
            kept.write(f"{folder}/backup.zip", "backup.zip")
            kept.writestr("expected.json", json.dumps(expected))


if __name__ == "__main__":
    keep()
