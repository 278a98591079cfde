"""A schedule, with a real worker and beat."""

from datetime import UTC, datetime, timedelta

from tests.essays import a_class, essay
from tests.server import Server, wait_for


def test_a_scheduled_run_finds_what_the_archive_gained_keeps_verdicts_and_notifies_once(tmp_path):
    def run_on_schedule():
        before = server.api("GET", f"/sets/{essays}/schedule")["last_run_at"]
        soon = datetime.now(UTC) + timedelta(seconds=3)
        server.api("PUT", f"/sets/{essays}/schedule", {"every": "hour", "starts_at": soon.isoformat()})
        wait_for(lambda: server.api("GET", f"/sets/{essays}/schedule")["last_run_at"] != before, "the run")
        return verdicts()

    def verdicts():
        return {tuple(sorted((p["a"], p["b"]))): p["verdict"] for p in server.report(essays)["pairs"]}

    with Server(tmp_path) as server:
        server.add_administrator()
        server.start()
        course = server.api("POST", "/courses", {"name": "History 9"})["id"]
        essays = server.new_set(a_class(), course_id=course)
        for pair in server.report(essays)["pairs"]:
            verdict = "confirmed" if "Ana Ruiz" in (pair["a"], pair["b"]) else "dismissed"
            server.api("POST", f"/pairs/{pair['id']}/reviews", {"verdict": verdict, "note": ""})
        reviewed = {("Ana Ruiz", "Ben Okafor"): "confirmed", ("Chloe Martin", "Dev Patel"): "dismissed"}
        server.report(server.new_set({"Gita Rao": essay("finn")}, course_id=course, name="Period 2"))
        assert verdicts() == reviewed

        for _run in range(2):  # the second finds nothing changed, and is skipped
            assert run_on_schedule() == reviewed | {("Finn Walsh", "Gita Rao (Period 2)"): None}
            news = server.api("GET", "/notifications")["items"]
            assert [(row["set_id"], row["new_pairs"]) for row in news] == [(essays, 1)]
            scans = server.api("GET", f"/sets/{essays}/scans")["items"]
            assert [(scan["trigger"], scan["added"]) for scan in scans] == [("schedule", 1), ("upload", 2)]
