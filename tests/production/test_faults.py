"""Real processes, each stopped at a gate in the middle of its work and then struck by a fault."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from redis import Redis

from plagcheck.services.jobs import MAX_FAILURES
from tests.essays import a_class
from tests.production.school import LATE, assert_right, class_of
from tests.server import wait_for


@pytest.mark.parametrize("step", ["unpacking", "reading", "scanning", "publishing"])
def test_a_killed_worker_loses_nothing(school, step):
    set_id, before = school.reviewed_set()
    with school.gates.shut(step):
        school.upload(set_id, files=LATE)
        school.gates.wait(step)
        assert school.state(set_id) == "working"
        assert school.last_report(set_id)["pairs"] == before["pairs"]
        school.kill(school.process("worker"))
    school.revive()
    school.assert_nothing_lost(set_id, before)
    wait_for(lambda: school.logged("Job done.", set=set_id, attempt=2), "the second attempt to be logged")
    school.assert_nothing_left_over(set_id)


def test_a_frozen_worker_that_wakes_up_late_publishes_nothing(cluster):
    set_id, before = cluster.reviewed_set()
    with cluster.gates.shut("scanning"):
        cluster.upload(set_id, files=LATE)
        [frozen] = cluster.gates.wait("scanning")
        os.kill(frozen, signal.SIGSTOP)
    cluster.assert_nothing_lost(set_id, before)
    os.kill(frozen, signal.SIGCONT)
    wait_for(lambda: cluster.logged("Job was cancelled or taken over.", set=set_id), "the late worker")
    cluster.assert_nothing_lost(set_id, before)
    cluster.assert_nothing_left_over(set_id)


def test_work_goes_on_without_beat(cluster):
    set_id, before = cluster.reviewed_set()
    with cluster.gates.shut("reading"):
        cluster.upload(set_id, files=LATE)
        cluster.gates.wait("reading")
        cluster.kill(cluster.process("beat"))
    cluster.assert_nothing_lost(set_id, before)


def test_work_goes_on_without_web(cluster):
    set_id, before = cluster.reviewed_set()
    with cluster.gates.shut("reading"):
        cluster.upload(set_id, files=LATE)
        cluster.gates.wait("reading")
        cluster.kill(cluster.process("web"))
    wait_for(lambda: len(cluster.logged("Job done.", set=set_id, kind="scan")) == 2, "the scan")
    cluster.revive()
    cluster.assert_nothing_lost(set_id, before)


def test_an_upload_that_was_never_accepted_leaves_nothing(school, postgres):
    set_id, before = school.reviewed_set()
    school.assert_nothing_left_over(set_id, originals=6)
    with school.gates.shut("uploading"), ThreadPoolExecutor() as threads:
        answer = threads.submit(school.send, set_id)
        school.gates.wait("uploading")
        assert school.stored(set_id, "uploads")
        assert school.in_scratch()
        school.kill(school.process("web"))
        assert isinstance(answer.exception(), requests.ConnectionError)
    school.revive()
    if database := school.env.get("DATABASE_URL"):  # another web server could be at it for an hour yet
        an_hour_on = "UPDATE plagcheck_openwrite SET ends_by = ends_by - interval '1 hour'"
        postgres.execute(an_hour_on, database.rpartition("/")[2])
    school.assert_nothing_left_over(set_id, originals=6)
    assert school.report(set_id) == before


def test_redis_comes_back_empty(cluster, redis):
    set_id, before = cluster.reviewed_set()
    with cluster.gates.shut("reading"):
        cluster.upload(set_id, files=LATE)
        cluster.gates.wait("reading")
        with redis.down():
            meanwhile = cluster.new_set(a_class())
            assert cluster.state(meanwhile) == "working"
            assert cluster.last_report(set_id)["pairs"] == before["pairs"]
    cluster.assert_nothing_lost(set_id, before)
    assert_right(cluster.report(meanwhile), a_class())


@pytest.mark.parametrize("step", ["scanning", "publishing"])
def test_database_connections_are_dropped(cluster, postgres, step):
    set_id, before = cluster.reviewed_set()
    with cluster.gates.shut(step):
        cluster.upload(set_id, files=LATE)
        cluster.gates.wait(step)
        others = "FROM pg_stat_activity WHERE datname LIKE 'test%'"
        assert postgres.execute(f"SELECT pg_terminate_backend(pid, 10000) {others}")
        assert cluster.last_report(set_id)["pairs"] == before["pairs"]
    cluster.assert_nothing_lost(set_id, before)
    cluster.assert_nothing_left_over(set_id)


def test_the_database_crashes_and_comes_back(cluster, postgres):
    set_id, before = cluster.reviewed_set()
    pages = cluster.signed_in()
    with cluster.gates.shut("scanning"):
        cluster.upload(set_id, files=LATE)
        cluster.gates.wait("scanning")
        with postgres.down():
            assert cluster.session.get(f"{cluster.url}/healthz").status_code == 503
            for answer in (cluster.send(set_id), pages.get(cluster.url)):
                assert answer.status_code == 503
                assert "The database is not answering" in answer.text
    cluster.assert_nothing_lost(set_id, before)


def test_a_task_that_is_delivered_many_times_runs_once(cluster):
    set_id, before = cluster.reviewed_set()
    again = "from plagcheck.services import jobs; assert all(jobs.wake_worker() for _ in range(30))"
    with cluster.gates.shut("scanning"):
        cluster.upload(set_id, files=LATE)
        cluster.gates.wait("scanning")
        cluster.command("shell", "-c", again)
        broker = Redis.from_url(cluster.env["REDIS_URL"])
        wait_for(lambda: broker.llen("celery") == 0, "the messages to be taken")
    cluster.assert_nothing_lost(set_id, before)
    assert len(cluster.logged("Job started.", set=set_id, kind="scan")) == 2


def test_two_beats_start_a_due_scan_once(cluster, postgres):
    database = cluster.env["DATABASE_URL"].rpartition("/")[2]
    set_id, before = cluster.reviewed_set()
    cluster.api("PUT", f"/sets/{set_id}/schedule", {"every": "day"})
    with cluster.gates.shut("every_tick"):
        second = cluster.spawn("beat")
        cluster.gates.wait("every_tick", 2)  # so that both take their next turn together
        postgres.execute(
            f"UPDATE plagcheck_documentset SET next_run_at = now() WHERE id = '{set_id}'", database
        )
    wait_for(lambda: len(cluster.logged("Job done.", set=set_id, kind="scan")) > 1, "the scheduled scan")
    with cluster.gates.shut("every_tick"):
        cluster.gates.wait("every_tick", 2)
    assert cluster.report(set_id)["pairs"] == before["pairs"]
    assert len(cluster.logged("Job started.", set=set_id, kind="scan")) == 2

    with cluster.gates.shut("scanning"):  # and both see one worker die
        cluster.upload(set_id, files=LATE)
        os.kill(cluster.gates.wait("scanning")[0], signal.SIGKILL)
    cluster.assert_nothing_lost(set_id, before)
    assert len(cluster.logged("Job started.", set=set_id, kind="scan")) == 4
    cluster.kill(second)


@pytest.mark.parametrize("action", ["wait", "raise"])
def test_housekeeping_that_hangs_or_fails_does_not_stop_recovery(cluster, action):
    set_id, before = cluster.reviewed_set()
    with cluster.gates.shut("every_tick", action), cluster.gates.shut("now_and_then", action):
        cluster.kill(cluster.process("beat"))
        cluster.revive()
        cluster.gates.wait("every_tick")
        cluster.gates.wait("now_and_then")
        with cluster.gates.shut("scanning", "die"):
            cluster.upload(set_id, files=LATE)
            cluster.gates.wait("scanning")
        cluster.assert_nothing_lost(set_id, before)


def test_upload_and_review_during_a_scan(school):
    texts = a_class()
    last = dict([texts.popitem()])
    set_id = school.new_set(texts)
    first = school.report(set_id)
    with school.gates.shut("scanning"):
        school.upload(set_id, files=last)
        school.gates.wait("scanning")
        school.review(first["pairs"][0], "dismissed")
        school.upload(set_id, files=LATE)
        before = school.last_report(set_id)
    assert before["pairs"][0]["verdict"] == "dismissed"
    school.assert_nothing_lost(set_id, before)


@pytest.mark.parametrize(
    ("mode", "action", "reason"),
    [("cluster", "die", "may have run out of memory"), ("embedded", "raise", "Something went wrong")],
)
def test_a_job_that_always_crashes_stops_until_a_teacher_retries(request, mode, action, reason):
    school = request.getfixturevalue(mode)
    set_id, before = school.reviewed_set()
    pages = school.signed_in()
    with school.gates.shut("scanning", action):
        school.upload(set_id, files=LATE)
        wait_for(lambda: school.state(set_id) == "failed", "the job to be given up")
    assert len(school.gates.arrivals("scanning")) == MAX_FAILURES
    assert school.last_report(set_id)["pairs"] == before["pairs"]
    page = pages.get(f"{school.url}/sets/{set_id}/").text
    assert reason in page
    assert f'action="/sets/{set_id}/retry/"' in page
    assert pages.post(f"{school.url}/sets/{set_id}/retry/").ok
    school.assert_nothing_lost(set_id, before)


@pytest.mark.parametrize("step", ["unpacking", "scanning"])
def test_a_scan_can_be_cancelled_and_started_again(school, step):
    set_id, before = school.reviewed_set()
    pages = school.signed_in()
    with school.gates.shut(step):
        school.upload(set_id, files=LATE)
        school.gates.wait(step)
        assert pages.post(f"{school.url}/sets/{set_id}/cancel/").ok
    wait_for(lambda: school.logged("Job was cancelled or taken over.", set=set_id), "the job to stop")
    assert school.state(set_id) == "failed"
    assert school.last_report(set_id)["pairs"] == before["pairs"]
    assert pages.post(f"{school.url}/sets/{set_id}/retry/").ok
    school.assert_nothing_lost(set_id, before)
    school.assert_nothing_left_over(set_id)


def test_huge_scans_hold_up_neither_a_small_class_nor_the_ticks(school):
    with school.gates.shut("scanning-large"):
        huge = [school.new_set(class_of(25)) for _ in range(2)]
        school.gates.wait("scanning-large", 2)
        huge += [school.new_set(class_of(25)) for _ in range(2)]  # enough to fill every slot
        assert_right(school.report(school.new_set(a_class())), a_class())
        with school.gates.shut("every_tick"):
            school.gates.wait("every_tick")
        assert not any(school.logged("Job started.", set=waiting) for waiting in huge[2:])
    for set_id in huge:
        assert_right(school.report(set_id), class_of(25))


def test_scans_spread_over_workers(cluster):
    second = cluster.spawn("worker", "--concurrency", "1")
    with cluster.gates.shut("scanning-large"):
        huge = [cluster.new_set(class_of(25)) for _ in range(3)]
        workers = {os.getpgid(process) for process in cluster.gates.wait("scanning-large", 3)}
    assert workers == {second.pid, cluster.process("worker").pid}
    for set_id in huge:
        assert_right(cluster.report(set_id), class_of(25))
    cluster.kill(second)


@pytest.mark.parametrize(
    ("stop", "step"), [(signal.SIGINT, "unpacking"), (signal.SIGTERM, "scanning")], ids=["Ctrl-C", "SIGTERM"]
)
def test_every_process_stops_without_waiting_for_its_job(school, stop, step):
    set_id, before = school.reviewed_set()
    with school.gates.shut(step, "swell"):  # a large process takes a while to die, and keeps its locks
        school.upload(set_id, files=LATE)
        school.gates.wait(step)
        for process in school.running.values():
            # A terminal sends Ctrl-C to the whole group; a service manager may signal only the leader.
            (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
            assert process.wait(60) == 0
        assert school.in_scratch() == []
        show = "print(list(Job.objects.values_list('state', 'failures')))"
        assert school.command("shell", "-v0", "-c", show) == "[('queued', 0)]"
    school.revive()
    school.assert_nothing_lost(set_id, before)
