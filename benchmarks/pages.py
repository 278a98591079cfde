"""Every page and API list that answers a GET, on a school and on ten times its data.

Times are CPU times of a repeated request, from the quickest of the runs, in which the two schools take turns.
The first search, or map, after a scan also fills a cache.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

from benchmarks.bench import Bench, Cost, show
from benchmarks.service import finish, started
from benchmarks.texts import with_copies

REPEATS = 9
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
WHOLE_EXPORT = re.compile(r"\.csv$|/report$")  # these must grow with the data
SHORT_PAGE = "?limit=10"  # so that both sizes fill it
SEARCH = ["?q=students+should+be+allowed+to+choose"]
QUERIES = {
    "/search": SEARCH,
    "/search/": SEARCH,
    "/sets/<uuid:set_id>/": ["", "?order=name", "?name=s0001"],
    "/cells/": ["", "?name=s000001"],
}


def run(bench: Bench) -> None:
    schools = school(bench, 1), school(bench, 10)
    rounds = [[measure() for measure in schools] for _ in range(bench.runs)]
    small, large = ({route: min(r[size][route] for r in rounds) for route in rounds[0][0]} for size in (0, 1))
    for route in sorted(small, key=lambda route: large[route][0] / small[route][0]):
        (small_seconds, small_queries), (seconds, queries) = small[route], large[route]
        show(f"{route} ({queries} queries)", Cost(seconds), f"a tenth ({small_queries})", Cost(small_seconds))


def school(bench: Bench, scale: int) -> Callable[[], dict[str, tuple[float, int]]]:
    """A set of 1,000 essays times the scale, half of its pairs escalated, and as many more small courses."""
    with started(bench.scratch / f"server{scale}") as server:
        for _ in range(10 * scale):
            finish(server, server.new_set(with_copies(bench.essays(20))))
        set_id = server.new_set(with_copies(bench.essays(1000 * scale)))
        for pair in server.report(set_id)["pairs"][1::2]:
            server.api("POST", f"/pairs/{pair['id']}/reviews", {"verdict": "escalated", "note": ""})
    command = [sys.executable, "-m", "benchmarks.pages", set_id]
    return lambda: json.loads(subprocess.check_output(command, env=server.env))


def routes(patterns: list, prefix: str = "/") -> Iterator[str]:
    for pattern in patterns:
        if not hasattr(pattern, "url_patterns"):
            yield prefix + str(pattern.pattern)
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))


def probe(set_id: str, wanted: str = "") -> dict[str, tuple[float, int]]:
    """Seconds and queries of the routes that match `wanted`. It runs in a process of its own."""
    from plagcheck.cli.startup import load_django

    load_django()
    from django.db import connection, reset_queries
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

    def seconds(url: str) -> float:
        started = time.process_time()
        client.get(url).getvalue()
        return time.process_time() - started

    results = {}
    for route in dict.fromkeys(routes(get_resolver().url_patterns)):
        is_known = set(PARAMETER.findall(route)) <= ids.keys()
        if not is_known or WHOLE_EXPORT.search(route) or not re.search(wanted, route):
            continue
        plain = SHORT_PAGE if route.startswith("/api/") else ""
        for query in next((given for end, given in QUERIES.items() if route.endswith(end)), [plain]):
            url = PARAMETER.sub(lambda found: str(ids[found[1]]), route) + query
            if client.get(url).status_code != 200:
                continue
            median = statistics.median(seconds(url) for _ in range(REPEATS))
            reset_queries()
            with CaptureQueriesContext(connection) as queries:
                seconds(url)
            results[PARAMETER.sub("…", route) + query] = median, len(queries)
    return results


if __name__ == "__main__":
    print(json.dumps(probe(*sys.argv[1:])))
