"""What an accepted upload can count on, and the limits on it."""

import os
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone

from plagcheck import scratch
from plagcheck.services import files, jobs, strays
from tests.essays import essay, zipped
from tests.teaching import work


def send(person, document_set, count=1):
    sent = [SimpleUploadedFile(f"{number}.txt", b"Some words.") for number in range(count)]
    return person.client.post(f"/api/v1/sets/{document_set.id}/files", {"files": sent})


@pytest.mark.parametrize("is_linked", [True, False], ids=["linked", "copied"])
def test_the_file_and_its_folders_are_on_disk_before_the_job_exists(
    teacher, monkeypatch, settings, is_linked
):
    if is_linked:
        monkeypatch.setattr(tempfile, "tempdir", str(settings.SCRATCH_DIR))  # as in a server
    synced, at_enqueue, fsync, enqueue = set(), set(), os.fsync, jobs.enqueue
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: (fsync(descriptor), synced.add(os.fstat(descriptor).st_ino))
    )
    monkeypatch.setattr(jobs, "enqueue", lambda *a, **k: (at_enqueue.update(synced), enqueue(*a, **k)))
    assert send(teacher, teacher.new_set()).status_code == 202
    [name] = files.names_in("")
    path = Path(default_storage.path(name))
    assert {each.stat().st_ino for each in (path, *path.parents[:3])} <= at_enqueue


def test_uploads_past_the_hourly_limit_wait(teacher, outsider, settings):
    settings.UPLOADS_PER_HOUR = 3
    document_set = teacher.new_set()
    *accepted, refused = [send(teacher, document_set) for _ in range(4)]
    assert [answer.status_code for answer in (*accepted, refused)] == [202, 202, 202, 429]
    assert "3 uploads within an hour" in refused.json()["detail"]
    assert refused["Retry-After"]
    assert len(files.names_in("")) == 3
    assert send(outsider, outsider.new_set()).status_code == 202
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(hours=1)):
        assert send(teacher, document_set).status_code == 202


def test_too_many_files_are_refused_whole(teacher, settings):
    settings.LIMITS = replace(settings.LIMITS, files=2)
    document_set = teacher.new_set()
    answer = send(teacher, document_set, 3)
    assert (answer.status_code, files.names_in("")) == (400, [])
    assert "2 files at most" in answer.json()["detail"]
    assert send(teacher, document_set, 2).status_code == 202


def test_a_body_that_ends_in_the_middle_of_a_file_is_refused_whole(teacher):
    sent = [SimpleUploadedFile(name, b"Some words. " * 20) for name in ("Ana.txt", "Ben.txt")]
    body = encode_multipart(BOUNDARY, {"files": sent})[:-100]
    answer = teacher.client.generic(
        "POST", f"/api/v1/sets/{teacher.new_set().id}/files", body, MULTIPART_CONTENT
    )
    assert (answer.status_code, files.names_in("")) == (400, [])


def test_a_zip_is_as_urgent_as_the_files_in_it_are_few(teacher):
    many, heavy = teacher.new_set(), teacher.new_set()
    teacher.send(many, files={"many.zip": zipped({f"{number}.txt": "" for number in range(300)})})
    teacher.send(heavy, files={"photos.ZIP": zipped({"a.jpg": bytes(2**20), "b.jpg": bytes(2**20)})})
    assert [(job.document_set, job.size) for job in iter(jobs.claim_next, None)] == [(heavy, 2), (many, 300)]


def test_a_stream_of_single_files_does_not_hold_up_a_class(teacher):
    streamed, small = teacher.new_set(), teacher.new_set()
    for _ in range(40):
        send(teacher, streamed)
    send(teacher, small, 10)
    order = [job.document_set for job in iter(jobs.claim_next, None)]
    assert order.index(small) < 15


def test_a_file_that_was_stored_but_never_committed_is_swept(essays):
    kept = set(files.names_in(""))
    with pytest.raises(KeyError), strays.writing(essays.id, timedelta(hours=1)):
        stray = files.store_bytes(files.folder(essays.id, "uploads") + "stray", b"Work.")
        with pytest.raises(KeyError), strays.writing(essays.id):
            raise KeyError
        strays.sweep()
        files.empty_trash()
        assert files.read_bytes(stray)  # its writer is still at work
        raise KeyError
    strays.sweep()
    files.empty_trash()
    assert set(files.names_in("")) == kept


def test_the_sweep_leaves_files_that_this_database_never_wrote(essays):
    foreign = files.store_bytes(files.folder(uuid4(), "originals") + "0", b"From another database.")
    strays.sweep()
    files.empty_trash()
    assert files.read_bytes(foreign)


def test_every_column_that_names_a_stored_file_is_known_to_the_sweep_and_the_backup():
    models = apps.get_app_config("plagcheck").get_models()
    found = {str(field) for model in models for field in model._meta.fields if "stored_as" in field.name}
    known = ["Document.", "Sheet.", "Scan.vectors_", "Scan.index_", "Trash."]  # see strays.referred_to
    assert found == {f"plagcheck.{start}stored_as" for start in known}


def test_scratch_space_in_use_is_not_swept():
    with scratch.folder() as folder:
        scratch.sweep()
        assert folder.is_dir()
    assert not folder.exists()


def test_a_missing_file_raises_file_not_found(database, tmp_path):
    for read in (files.read_bytes, lambda name: files.on_disk(name, tmp_path)):
        with pytest.raises(FileNotFoundError):
            read("no/such/file")


def test_a_later_upload_resumes_what_was_cancelled(teacher):
    document_set = teacher.new_set()
    teacher.send(document_set, files={"Ana.txt": essay("ana").encode()})
    jobs.cancel_scan(teacher.user, document_set)
    work()
    assert teacher.state(document_set) == "failed"
    teacher.upload(document_set, {"Ben": essay("ana")})
    assert teacher.state(document_set) == "ready"
    assert list(teacher.pairs(document_set)) == [("Ana", "Ben")]
