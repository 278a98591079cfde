import json
import subprocess
import zipfile
from contextlib import ExitStack

import pytest

from tests.essays import a_class
from tests.production.school import LATE, School
from tests.server import PLAGCHECK, Server


def rows_of(school):
    show = (
        "import json; from django.apps import apps; from plagcheck.services.backups import tables;"
        "rows = {name: list(model.objects.order_by('pk').values()) for name, model in tables(apps).items()};"
        "print(json.dumps(rows, default=str))"
    )
    return json.loads(school.command("shell", "-v0", "-c", show))


def originals_of(school, rows):
    pages = school.signed_in()
    answers = [pages.get(f"{school.url}/documents/{row['id']}/original/") for row in rows["document"]]
    assert all(answer.headers["Content-Disposition"].startswith("attachment") for answer in answers)
    return [answer.content for answer in answers]


def test_a_school_moves_to_postgresql_and_back_with_everything_the_same(embedded, shared_servers, tmp_path):
    first, _ = embedded.reviewed_set()
    second = embedded.new_set(
        a_class() | {"Zoë 李": "Ünïcode — 文字。"}, handouts={"Prompt": "Write about rivers."}
    )
    reports = {set_id: embedded.report(set_id) for set_id in (first, second)}
    rows = rows_of(embedded)
    backup = tmp_path / "school.zip"
    embedded.command("backup", str(backup))
    assert backup.stat().st_mode & 0o777 == 0o600

    with School(tmp_path / "server", **shared_servers) as server:
        server.command("restore", str(backup))
        assert rows_of(server) == rows
        server.session.headers = embedded.session.headers  # tokens and passwords carry over
        server.revive()
        assert {set_id: server.report(set_id) for set_id in reports} == reports
        assert originals_of(server, rows) == originals_of(embedded, rows)
        server.upload(first, files=LATE)  # new rows get ids of their own
        server.assert_nothing_lost(first, reports[first])
        diagnosis = server.command("doctor")
        assert "every original matches its checksum" in diagnosis
        assert "Orphans: none" in diagnosis

        with Server(tmp_path / "laptop") as laptop:  # through a pipe, as from a container
            piped = subprocess.check_output([PLAGCHECK, "backup", "-"], env=server.env)
            subprocess.run([PLAGCHECK, "restore", "-"], input=piped, env=laptop.env, check=True)
            assert rows_of(laptop) == rows_of(server)


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
def test_a_backup_is_of_one_moment_though_work_goes_on(mode, postgres, redis, tmp_path):
    servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url} if mode == "cluster" else {}
    with School(tmp_path / "school", **servers) as school, ExitStack() as backing_up:
        set_id, before = school.open().reviewed_set()
        with school.gates.shut("unpacking"):
            school.upload(set_id, files=LATE)
            school.gates.wait("unpacking")
            backing_up.enter_context(school.gates.shut("backing-up"))
            backup = school.spawn("backup", str(tmp_path / "school.zip"))
            school.gates.wait("backing-up")
        # The upload and the old caches, which the backup has yet to copy, are now done with.
        school.review(school.report(set_id)["pairs"][1], "dismissed")
        backing_up.close()
        assert backup.wait() == 0
        school.assert_nothing_left_over(set_id)

    with School(tmp_path / "restored") as restored:
        restored.command("restore", str(tmp_path / "school.zip"))
        assert len(rows_of(restored)["review"]) == 1
        restored.session.headers = school.session.headers
        restored.revive()
        restored.assert_nothing_lost(set_id, before)


def test_restore_and_backup_refuse_to_lose_anything(embedded, tmp_path):
    embedded.reviewed_set()
    backup = tmp_path / "school.zip"
    embedded.command("backup", str(backup))
    assert "exists" in embedded.attempt("backup", str(backup)).stderr
    assert "is in use" in embedded.attempt("restore", str(backup)).stderr

    def altered(name, change):
        with zipfile.ZipFile(backup) as source, zipfile.ZipFile(tmp_path / name, "w") as target:
            for member in source.namelist():
                target.writestr(member, change(member, source.read(member)))
        return str(tmp_path / name)

    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])
    damaged = [
        str(tmp_path / "cut.zip"),
        altered("file.zip", lambda name, content: content + b"!" if "/originals/" in name else content),
        altered("row.zip", lambda name, content: content.splitlines()[0] if "review" in name else content),
    ]
    newer = altered(
        "newer.zip", lambda _name, content: content.replace(b'"migration": "0', b'"migration": "9')
    )
    empty = Server(tmp_path / "empty")
    for path in damaged:
        assert "is damaged" in empty.attempt("restore", path).stderr
    assert "newer plagcheck" in empty.attempt("restore", newer).stderr
    assert "nothing to back up" in empty.attempt("backup", str(tmp_path / "nothing.zip")).stderr
