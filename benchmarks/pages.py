"""Every page, API list and export that answers a GET, on a school and on ten times its data."""

import json
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.bench import Bench, Cost, show, timed
from benchmarks.service import finish, started
from benchmarks.texts import with_copies

REPEATS = 9
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def run(bench: Bench) -> None:
    small, large = measure(bench, 1), measure(bench, 10)
    for route in sorted(small, key=lambda route: large[route][0] / small[route][0]):
        (small_seconds, small_queries), (seconds, queries) = small[route], large[route]
        show(f"{route} ({queries} queries)", Cost(seconds), f"a tenth ({small_queries})", Cost(small_seconds))


def measure(bench: Bench, scale: int) -> dict[str, tuple[float, int]]:
    """A set of 1,000 essays times the scale, half of its pairs escalated, and as many more small courses."""
    with started(bench.scratch / f"server{scale}") as server:
        for _ in range(10 * scale):
            finish(server, server.new_set(with_copies(bench.essays(20))))
        set_id = server.new_set(with_copies(bench.essays(1000 * scale)))
        for pair in server.report(set_id)["pairs"][1::2]:
            server.api("POST", f"/pairs/{pair['id']}/reviews", {"verdict": "escalated", "note": ""})
        server.kill()
        return json.loads(
            subprocess.check_output([sys.executable, "-m", "benchmarks.pages", set_id], env=server.env)
        )


def routes(patterns: list, prefix: str = "/") -> Iterator[str]:
    for pattern in patterns:
        if not hasattr(pattern, "url_patterns"):
            yield prefix + str(pattern.pattern)
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))


def probe(set_id: str) -> dict[str, tuple[float, int]]:
    """Seconds and queries of each route. It runs in a process of its own, on the server's data."""
    from plagcheck.cli.startup import load_django

    load_django()
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import get_resolver

    from plagcheck.models import Pair, User
    from plagcheck.services import tokens

    user = User.objects.get()
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {tokens.create(user, 'timing')}"})
    client.force_login(user)
    pairs = Pair.objects.filter(document_set=set_id)
    pair, escalated = (
        pairs.filter(a__name__in=["s000000", "s000001"]).latest("score"),
        pairs.exclude(verdict="")[0],
    )
    ids = {
        "set_id": set_id,
        "course_id": pair.document_set.course_id,
        "scan_id": pair.document_set.scan_id,
        "pair_id": pair.id,
        "a_id": pair.a_id,
        "b_id": pair.b_id,
        "submission_id": pair.a_id,
        "document_id": pair.a.documents.get().id,
        "case_id": escalated.case.id,
        "student_id": getattr(escalated.a.students.first(), "id", set_id),
        "user_id": user.id,
    }
    results = {}
    for route in dict.fromkeys(routes(get_resolver().url_patterns)):
        if not set(PARAMETER.findall(route)) <= ids.keys():
            continue
        url = PARAMETER.sub(lambda found: str(ids[found[1]]), route)
        url += "?q=students+should+be+allowed+to+choose" * ("search" in route)
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(url)
            cost = timed(answer.getvalue)
        if answer.status_code == 200:
            count = len(queries)
            repeats = range(REPEATS if cost.seconds < 1 else 1)
            seconds = [timed(lambda url=url: client.get(url).getvalue()).seconds for _ in repeats]
            results[PARAMETER.sub("…", route)] = statistics.median(seconds), count
    return results


if __name__ == "__main__":
    print(json.dumps(probe(sys.argv[1])))
