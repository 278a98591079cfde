from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone
from filelock import FileLock

from plagcheck.errors import Refused
from plagcheck.models import Heartbeat
from plagcheck.services import doctor, files, heartbeats
from tests.production.programs import Redis
from tests.server import Server


def said(subject, level):
    return " ".join(found.text for name, found in doctor.examine() if (name, found.level) == (subject, level))


def test_a_sound_school_has_no_problems(essays):
    assert [found for _subject, found in doctor.examine() if found.level == "problem"] == []
    assert "all 8 are there" in said("Files", "ok")


def test_it_names_originals_that_are_missing_or_changed(essays):
    lost, changed, *_sound = essays.documents.values_list("stored_as", flat=True)
    default_storage.delete(lost)
    files.store_bytes(changed, b"Other words.")
    assert (
        said("Files", "problem").split()
        == f"missing: 1 {lost} not as they were uploaded: 1 {changed}".split()
    )


def test_orphans_are_listed_and_removed_only_when_asked(teacher, essays):
    teacher.send(essays, files={"Waiting.txt": b"Not yet unpacked."})
    foreign = files.store_bytes("notes/mine.txt", b"Not ours.")
    kept = set(files.names_in(""))
    orphans = [
        files.store_bytes(files.folder(owner, "originals") + "0", b"x") for owner in (essays.id, uuid4())
    ]
    assert all(name in said("Orphans", "warning") for name in orphans)
    assert doctor.remove_orphans() == 2
    files.empty_trash()
    assert set(files.names_in("")) == kept
    assert foreign in kept


def test_an_empty_database_makes_no_file_an_orphan_to_remove(database):
    with pytest.raises(Refused):
        doctor.remove_orphans()


def test_it_notices_a_silent_worker_or_scheduler(database, settings):
    assert "is not running" in said("Processes", "warning")
    heartbeats.note_alive("scheduler")
    Heartbeat.objects.create(name="worker", at=timezone.now() - timedelta(minutes=2))
    with FileLock(settings.DATA_DIR / "serve.lock"):
        assert said("Processes", "problem") == "no worker has shown life in the last minute"
        assert said("Processes", "ok") == "a scheduler is alive"


def test_it_warns_of_a_school_address_without_https(database, settings):
    settings.PUBLIC_URL = "http://plagcheck.example.org"
    assert "not https" in said("Configuration", "warning")


def test_the_command_fails_when_redis_and_the_workers_are_down(tmp_path):
    redis = Redis()
    with redis:
        pass
    run = Server(tmp_path, REDIS_URL=redis.url).attempt("doctor", "--quick")
    assert run.returncode == 1
    assert "Redis does not answer" in run.stdout
    assert "no worker has shown life" in run.stdout
