"""docker-compose.yml, as Compose reads it. No container runs: its commands start here, on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.essays import a_class
from tests.production.programs import Postgres, Program
from tests.production.programs import program as require_program
from tests.production.school import assert_right, findings
from tests.server import Server, free_port, wait_for

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def compose(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")  # away from any .env of the developer's
    shutil.copy(PROJECT / "docker-compose.yml", folder)
    for command in (["docker-compose"], ["docker", "compose"]):
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            bare = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
            output = subprocess.check_output([*command, "config", "--format", "json"], cwd=folder, env=bare)
            return json.loads(output)["services"]
    pytest.skip("Docker Compose is not installed")


def test_only_the_web_port_is_published_and_only_on_loopback(compose):
    published = {name: service["ports"] for name, service in compose.items() if "ports" in service}
    assert {name: [port["host_ip"] for port in ports] for name, ports in published.items()} == {
        "web": ["127.0.0.1"]
    }


def test_images_are_pinned_and_the_app_does_not_run_as_root(compose):
    dockerfile = (PROJECT / "Dockerfile").read_text()
    images = [service["image"] for service in compose.values() if "image" in service]
    images += re.findall(r"^FROM (\S+)", dockerfile, re.MULTILINE)
    assert len(images) == 4
    assert all(re.search(r":\d+\.\d+", image) for image in images)
    assert re.findall(r"^USER (\S+)", dockerfile, re.MULTILINE) == ["plagcheck"]


def test_workers_can_be_scaled_and_whatever_keeps_running_has_a_health_check(compose):
    assert "container_name" not in compose["worker"]
    lasting = {name for name, service in compose.items() if service["restart"] != "no"}
    assert lasting == {"web", "worker", "beat", "postgres", "redis"}
    assert all(compose[name]["healthcheck"]["test"] for name in lasting)


class Stack(Server):
    """The services, with loopback ports and local folders in place of containers and volumes."""

    def __init__(self, folder, services):
        super().__init__(folder)
        self.services, self.postgres_port, self.redis_port = services, free_port(), free_port()
        self.places = {
            "/secrets": str(folder / "secrets"),
            "/data": str(folder / "data"),
            "@postgres:": "@127.0.0.1:",
            "//redis:": "//127.0.0.1:",
            "0.0.0.0": "127.0.0.1",
            "5432": str(self.postgres_port),
            "6379": str(self.redis_port),
            "8000": str(self.port),
        }
        (folder / "secrets").mkdir()
        self.env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), self.env["PATH"]])

    def here(self, value):
        return re.sub(
            "|".join(rf"{re.escape(place)}\b" for place in self.places),
            lambda found: self.places[found[0]],
            value,
        )

    def environment(self, name):
        return {key: self.here(value) for key, value in self.services[name].get("environment", {}).items()}

    def words(self, name):
        return list(map(self.here, self.services[name]["command"]))

    def succeeds(self, name, words):
        with self.log.open("ab") as log:
            return (
                subprocess.run(
                    words, env=self.env | self.environment(name), stdout=log, stderr=log
                ).returncode
                == 0
            )

    def is_healthy(self, name):
        kind, *words = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return self.succeeds(name, list(map(self.here, words)))

    def up(self, name):
        program, *arguments = self.words(name)
        assert program == "plagcheck"
        return self.spawn(*arguments, **self.environment(name))


def test_the_named_commands_and_environment_give_the_embedded_results(compose, embedded, tmp_path):
    for name in ("redis-server", "redis-cli", "pg_isready"):
        require_program(name)
    with ExitStack() as running:
        stack = Stack(tmp_path, compose)
        database = stack.environment("postgres")
        secret = Path(database["POSTGRES_PASSWORD_FILE"])
        assert stack.succeeds("password", stack.words("password"))
        password = secret.read_text().strip()
        assert stack.succeeds("password", stack.words("password"))
        assert (secret.read_text().strip(), len(password), secret.stat().st_mode & 0o777) == (
            password,
            64,
            0o600,
        )

        postgres = Postgres(
            database["POSTGRES_USER"], password, stack.postgres_port, stack.words("postgres")[1:]
        )
        running.enter_context(postgres).new_database(database["POSTGRES_DB"])
        running.enter_context(Program(stack.redis_port, [*stack.words("redis"), "--bind", "127.0.0.1"]))
        running.enter_context(stack)
        assert stack.is_healthy("postgres")
        assert stack.is_healthy("redis")
        assert stack.up("migrate").wait() == 0, stack.log.read_text()
        assert not stack.is_healthy("web")
        assert not stack.is_healthy("beat")

        services = {name: stack.up(name) for name in ("web", "worker", "beat")}
        for name in services:
            wait_for(lambda name=name: stack.is_healthy(name), f"{name} to be healthy")
        assert "/join/" in stack.log.read_text()
        stack.env |= stack.environment("web")  # as in `docker compose exec web`
        stack.add_administrator()
        report = stack.report(stack.new_set(a_class()))
        assert_right(report, a_class())
        assert findings(report) == findings(embedded.report(embedded.new_set(a_class())))
        assert "problem" not in stack.command("doctor")

        stack.kill(services["worker"])
        assert not stack.is_healthy("worker")
