"""Teachers who all upload at once. For the full size: LOAD=30x200 pytest tests/production/test_load.py"""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest
import requests

from tests.essays import essay
from tests.production.school import School, assert_right
from tests.server import wait_for

TEACHERS, ESSAYS = map(int, os.environ.get("LOAD", "10x30").split("x"))
ADD_TEACHERS = f"""
from plagcheck.services import tokens
for number in range({TEACHERS}):
    print(tokens.create(User.objects.create_user(f"teacher{{number}}"), "load"))
"""


def class_for(teacher):
    """Each class has texts and copies of its own, so that a mix-up would show."""
    texts = {f"Student {teacher}-{number}": essay((teacher + 1) * 10**6 + number) for number in range(ESSAYS)}
    first, second, third, fourth, *_ = texts
    texts[second] = texts[first]
    texts[fourth] += "\n\n" + texts[third].split("\n\n")[1]
    return texts, {frozenset((first, second)), frozenset((third, fourth))}


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
def test_every_upload_is_accepted_and_every_report_is_right(mode, request, tmp_path):
    servers = request.getfixturevalue("shared_servers") if mode == "cluster" else {}
    defaults = {"PLAGCHECK_LEASE_SECONDS": "", "PLAGCHECK_LARGE_SET": "", "PLAGCHECK_LOG_LEVEL": ""}
    classes = [class_for(teacher) for teacher in range(TEACHERS)]
    together = threading.Barrier(TEACHERS, timeout=120)

    def teach(number, token):
        teacher = copy(school)
        teacher.session = requests.Session()
        teacher.session.trust_env = False
        teacher.session.headers["Authorization"] = f"Bearer {token}"
        set_id, (texts, _copies) = teacher.new_set(), classes[number]
        together.wait()
        if number % 2:
            teacher.upload(set_id, files=texts)
        else:
            loose = [("files", (f"{name}.txt", text)) for name, text in texts.items()]
            teacher.api("POST", f"/sets/{set_id}/files", files=loose)
        wait_for(lambda: time.sleep(1) or teacher.state(set_id) != "working", "the scan", seconds=900)
        return teacher.report(set_id)

    with School(tmp_path, **servers, **defaults) as school, ThreadPoolExecutor(TEACHERS) as threads:
        school.open()
        if servers:
            school.spawn("worker")
        tokens = school.command("shell", "-v0", "-c", ADD_TEACHERS).split()
        reports = list(threads.map(teach, range(TEACHERS), tokens))
    assert [line for line in school.log.read_text().splitlines() if line.startswith(("{", "Traceback"))] == []
    for report, (texts, copies) in zip(reports, classes, strict=True):
        assert {frozenset((pair["a"], pair["b"])) for pair in report["pairs"]} == copies
        assert_right(report, texts)
