"""The running server: from upload to report."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.bench import Bench, Cost, process, show, timed
from benchmarks.texts import as_documents, generate, named, with_copies
from tests.essays import zipped
from tests.server import PASSWORD, PLAGCHECK, Server


@contextmanager
def started(folder: Path) -> Iterator[Server]:
    with Server(folder) as server:
        server.add_administrator()
        server.start()
        finish(server, server.api("POST", "/sample")["id"])
        yield server


def finish(server: Server, *set_ids: str, pause: float = 0.05) -> None:
    for set_id in set_ids:
        while (state := server.state(set_id)) == "working":
            time.sleep(pause)
        assert state == "ready", server.log.read_text()


def send(server: Server, set_id: str, content: bytes) -> None:
    server.api("POST", f"/sets/{set_id}/files", files={"files": ("class.zip", content)})


def zip_of(texts: dict[str, str]) -> bytes:
    return zipped({f"{name}.txt": text for name, text in texts.items()})


def through_api(server: Server, set_id: str, content: bytes) -> Cost:
    return timed(lambda: (send(server, set_id, content), finish(server, set_id)))


def through_browser(server: Server, page: Page, path: Path) -> Cost:
    page.goto(f"{server.url}/sets/{server.new_set()}/")
    page.locator("[name=files]").set_input_files(path)

    def upload_and_wait() -> None:
        page.get_by_role("button", name="Upload and check").click()
        first_pair = page.locator("main a[href^='/pairs/']").first
        while not first_pair.is_visible():  # `wait_for` would look only twice a second
            time.sleep(0.05)

    return timed(upload_and_wait)


def upload(bench: Bench) -> None:
    with started(bench.scratch / "server") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page()
        page.goto(server.url)
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(f"{server.url}/")
        documents = list(as_documents(with_copies(bench.essays(2000))).items())
        for count in (200, 2000):
            (path := bench.scratch / f"{count}.zip").write_bytes(zipped(dict(documents[:count])))
            scan, in_browser, by_api = bench.in_turns(
                partial(process, PLAGCHECK, "scan", "--json", path),
                partial(through_browser, server, page, path),
                lambda path=path: through_api(server, server.new_set(), path.read_bytes()),
            )
            show(f"zip of {count} DOCX and PDF, browser", in_browser, "plagcheck scan", scan)
            show(f"zip of {count} DOCX and PDF, API", by_api, "plagcheck scan", scan)


def late(bench: Bench) -> None:
    essays = bench.essays(10_000)
    with started(bench.scratch / "server") as server:
        finish(server, set_id := server.new_set(essays))
        folder = bench.folder("essays", essays)

        def add_one() -> Cost:
            name = f"late{len(essays)}"
            essays[name] = f"{bench.corpus[len(essays) % 100]} Sorry that this is late."
            (folder / f"{name}.txt").write_text(essays[name], encoding="utf-8")
            return through_api(server, set_id, zip_of({name: essays[name]}))

        cost, scan = bench.in_turns(add_one, partial(process, PLAGCHECK, "scan", "--json", folder))
        reports = server.report(set_id), json.loads(server.command("scan", "--json", folder))
        served, scanned = (
            {frozenset((pair["a"], pair["b"])) for pair in report["pairs"]} for report in reports
        )
        show("one late essay in a set of 10,000", cost, "plagcheck scan", scan)
        print(f"  {len(served)} and {len(scanned)} flagged pairs, {len(served ^ scanned)} in only one")


def archive(bench: Bench) -> None:
    """The archive is generated text in 100 sets, and ten of the class copy from it."""
    archived = generate(bench.corpus, 100_000)
    texts = bench.essays(200)
    for name, source in zip(list(texts)[:10], archived[::10_000], strict=True):
        texts[name] += " " + " ".join(source.split()[:100])
    content = zip_of(texts)
    with started(bench.scratch / "server") as server:
        course_id = server.api("POST", "/courses", {"name": "Archive"})["id"]
        for start in range(0, len(archived), 1000):
            set_id = server.new_set(course_id=course_id)
            server.api("PATCH", f"/sets/{set_id}", {"compares_with_course": False})
            send(server, set_id, zip_of(named(archived[start : start + 1000], f"year{start}-")))
            finish(server, set_id, pause=0.3)
        server.kill()  # so that the peak memory is that of the scans below
        serving = server.start()
        alone = bench.median(lambda: through_api(server, server.new_set(), content))

        def against_archive() -> Cost:
            set_id = server.new_set(course_id=course_id)
            cost = through_api(server, set_id, content)
            found = sum(pair["b"].startswith("year") for pair in server.report(set_id)["pairs"])
            print(f"  {found} archive matches flagged, 10 planted")
            server.api("DELETE", f"/sets/{set_id}")
            return cost

        cost = bench.median(against_archive)
        peak = Path(f"/proc/{serving.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        show("200 against 100,000", replace(cost, megabytes=int(peak) / 1024), "the class alone", alone)


def workers(bench: Bench) -> None:
    """Each worker is held to one core; the web server and PostgreSQL share those same cores."""
    servers = {name: os.environ.get(name) for name in ("DATABASE_URL", "REDIS_URL")}
    if not all(servers.values()):
        print("  Left out: it needs an empty DATABASE_URL and a REDIS_URL (source .ci/services).")
        return
    content = zipped(as_documents(bench.essays(500)))
    with Server(bench.scratch / "server", **servers) as server:
        server.command("migrate")
        server.add_administrator()
        server.start("web")

        def eight_sets() -> None:
            set_ids = [server.new_set() for _ in range(8)]
            for set_id in set_ids:
                send(server, set_id, content)
            finish(server, *set_ids, pause=0.25)

        def with_workers(count: int) -> Cost:
            cores, running = sorted(os.sched_getaffinity(0)), []
            for core in cores[:count]:
                os.sched_setaffinity(0, {core})  # the worker and its children inherit it
                running.append(server.spawn("worker", "--concurrency", "1"))
            os.sched_setaffinity(0, cores)
            eight_sets()  # to warm up
            cost = timed(eight_sets)
            server.kill(*running)
            return cost

        one, two = bench.in_turns(partial(with_workers, 1), partial(with_workers, 2))
        show("8 sets of 500 DOCX and PDF, one worker", one, "two workers", two)
