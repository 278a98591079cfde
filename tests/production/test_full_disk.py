"""The data folder on a small disk of its own, which the tests fill."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import pytest

from plagcheck import disk
from tests.production.school import LATE, School
from tests.server import wait_for


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    small = tmp_path_factory.mktemp("disk")
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", small]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    try:
        with School(tmp_path_factory.mktemp("school"), PLAGCHECK_DATA_DIR=str(small)) as school:
            yield school.open()
    finally:
        subprocess.run(["umount", "--lazy", small], check=True)


@contextmanager
def filled(school, leaving):
    filler = school.data / "filler"
    with suppress(OSError), filler.open("wb", buffering=0) as stream:
        while shutil.disk_usage(school.data).free > leaving:
            stream.write(bytes(2**16))
    try:
        yield
    finally:
        filler.unlink()


@pytest.mark.parametrize("size", [100, 3 * 2**20], ids=["held in memory", "held on disk"])
@pytest.mark.parametrize("leaving", [0, disk.RESERVE // 2], ids=["full", "nearly full"])
def test_an_upload_is_refused_in_plain_words(school, size, leaving):
    set_id, before = school.reviewed_set()
    school.assert_nothing_left_over(set_id, originals=6)
    pages, content = school.signed_in(), os.urandom(size)
    with filled(school, leaving):
        from_api = school.send(set_id, content)
        from_page = pages.post(
            f"{school.url}/sets/{set_id}/upload/",
            files={"files": ("Late.txt", content)},
            headers={"X-Requested-With": "XMLHttpRequest"},
        )
        assert school.report(set_id) == before
    assert (from_api.status_code, from_api.json()) == (507, {"detail": disk.IS_FULL})
    assert (from_page.status_code, from_page.text) == (507, disk.IS_FULL)
    school.upload(set_id, files=LATE)
    school.assert_nothing_lost(set_id, before)
    school.assert_nothing_left_over(set_id)


@pytest.mark.parametrize("step", ["reading", "scanning"])
def test_a_job_says_that_the_disk_is_full_and_goes_on_once_there_is_room(school, step):
    set_id, before = school.reviewed_set()
    pages = school.signed_in()
    with ExitStack() as full:
        with school.gates.shut(step):
            school.upload(set_id, files=LATE)
            school.gates.wait(step)
            full.enter_context(filled(school, 0))
        wait_for(lambda: school.logged("Job failed.", set=set_id), "the job to fail")
        assert "disk is full" in pages.get(f"{school.url}/sets/{set_id}/").text
        assert school.last_report(set_id)["pairs"] == before["pairs"]

    def is_ready():
        if school.state(set_id) == "failed":
            pages.post(f"{school.url}/sets/{set_id}/retry/")
        return school.state(set_id) == "ready"

    wait_for(is_ready, "the scan")
    school.assert_nothing_lost(set_id, before)
    school.assert_nothing_left_over(set_id)


def test_verdicts_are_still_recorded_when_uploads_have_used_up_the_disk(school):
    set_id, before = school.reviewed_set()
    with filled(school, disk.RESERVE + 2**20):
        assert school.send(set_id, os.urandom(8 * 2**20)).status_code == 507
        school.review(before["pairs"][1], "escalated")
    assert school.report(set_id)["pairs"][1]["verdict"] == "escalated"
