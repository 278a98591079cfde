"""Data folders and backups of earlier releases, as `kept_folder` kept them."""

import json
import zipfile
from importlib.metadata import version

import pytest

from tests.production.kept_folder import KEPT
from tests.server import Server


def lasting(pair):
    return [pair[name] for name in ("id", "a", "b", "verdict")]


def test_this_release_has_a_kept_folder():
    assert (KEPT / f"{version('plagcheck')}.zip").exists()


@pytest.mark.parametrize("kept", sorted(KEPT.glob("*.zip")), ids=lambda path: path.stem)
@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_it_opens_with_its_report_originals_and_verdict(kept, source, tmp_path):
    with zipfile.ZipFile(kept) as archive:
        archive.extractall(tmp_path)
    expected = json.loads((tmp_path / "expected.json").read_text())
    set_id, pairs = expected["set"], expected["report"]["pairs"]
    with Server(tmp_path if source == "data folder" else tmp_path / "restored") as server:
        if source == "backup":
            server.command("restore", str(tmp_path / "backup.zip"))
        assert "every original matches its checksum" in server.command("doctor")
        server.session.headers["Authorization"] = f"Bearer {server.command('token', 'admin')}"
        server.start()
        assert list(map(lasting, server.report(set_id)["pairs"])) == list(map(lasting, pairs))
        assert pairs[0]["verdict"] == "confirmed"

        server.upload(set_id, files={"Late": expected["texts"]["Finn Walsh"]})
        after = server.report(set_id)["pairs"]
        assert lasting(pairs[0]) in map(lasting, after)
        assert {"Finn Walsh", "Late"} in [{pair["a"], pair["b"]} for pair in after]
        # Reading every column shows a model that has changed without a migration.
        server.command("backup", str(tmp_path / "again.zip"))
