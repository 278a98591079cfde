"""Starting the commands, rightly and wrongly."""

import re
import socket
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import pytest
from django.urls import reverse

from plagcheck import web_server
from plagcheck.cli import web
from plagcheck.intake.limits import Limits, variable
from tests.essays import a_class
from tests.server import Server, free_port, wait_for


def has_loaded(process, library):
    maps = Path(f"/proc/{process.pid}/maps")
    if not maps.exists():
        pytest.skip("needs Linux's /proc")
    return f"/{library}/" in maps.read_text()


def test_a_first_start_is_private_quiet_and_ready_to_scan(tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    with Server(tmp_path) as server:
        process = server.start()
        wait_for(lambda: has_loaded(process, "sklearn"), "scikit-learn to load before any upload")
        link = re.search(r"http://\S+/join/\S+", server.log.read_text())[0]
        assert server.session.get(link).ok
        assert "already serving" in server.attempt("serve", "--port", str(free_port())).stderr

        server.add_administrator()
        server.report(server.new_set(a_class()))
        process.terminate()
        assert process.wait(60) == 0
    assert "{" not in server.log.read_text()
    assert list((tmp_path / "data/scratch").iterdir()) == []
    private = [
        tmp_path / "data",
        *(path for path in (tmp_path / "data").rglob("*") if path.suffix != ".lock"),
    ]
    assert {"secret.key", "plagcheck.sqlite3", "originals"} <= {path.name for path in private}
    assert [path for path in private if path.stat().st_mode & 0o077] == []


def test_a_web_server_alone_never_loads_scikit_learn(cluster):
    set_id, report = cluster.reviewed_set()
    pages, pair = cluster.signed_in(), report["pairs"][0]
    first, *_, last = (submission["id"] for submission in report["submissions"])
    paths = [
        reverse("set", args=[set_id]),
        reverse("set_map", args=[set_id]),
        reverse("set_search", args=[set_id]) + "?q=" + "+".join(a_class()["Ana Ruiz"].split()[:12]),
        reverse("pair", args=[pair["id"]]),
        reverse("submission", args=[first]),
        reverse("pair_between", args=[set_id, first, last]),
    ]
    assert has_loaded(cluster.process("worker"), "sklearn")
    for path in paths:
        assert pages.get(cluster.url + path).ok
        assert not has_loaded(cluster.process("web"), "sklearn"), path


def test_a_large_request_waits_in_the_data_folder(embedded):
    def open_files():
        descriptors = Path(f"/proc/{embedded.process('serve').pid}/fd")
        for descriptor in descriptors.iterdir():
            with suppress(FileNotFoundError):  # closed since it was listed
                yield str(descriptor.readlink())

    with socket.create_connection(("127.0.0.1", embedded.port)) as connection:
        connection.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n" + bytes(2**21)
        )
        [body] = wait_for(
            lambda: [name for name in open_files() if "(deleted)" in name and "scratch" in name], "a file"
        )
    assert body.startswith(str(embedded.data / "scratch"))


def test_listening_everywhere_says_what_to_set(db, client, monkeypatch, capsys):
    monkeypatch.setattr(web_server, "create", lambda host, port: None)  # tests stay on loopback
    web.listen("0.0.0.0", 8000)
    assert "set PLAGCHECK_URL" in capsys.readouterr().out
    answer = client.get("/", headers={"Host": "teachers-laptop:8000"})
    assert answer.status_code == 400
    assert "Set PLAGCHECK_URL" in answer.text


@pytest.mark.parametrize(
    ("command", "environment", "advice"),
    [
        ("serve", {"PLAGCHECK_URL": "plagcheck.example.org"}, "must look like https://"),
        ("serve", {"PLAGCHECK_URL": "https://example.org/plagcheck"}, "with no path"),
        ("serve", {"PLAGCHECK_TRUSTED_PROXY": "10.0.0.0/8"}, "one IP address"),
        ("serve", {"PLAGCHECK_MAX_FILES": "many"}, "PLAGCHECK_MAX_FILES must be a whole number"),
        ("serve", {"PLAGCHECK_LOG_LEVEL": "loud"}, "must be one of"),
        ("worker", {}, "Set REDIS_URL"),
        ("web", {}, "Set REDIS_URL"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, command, environment, advice):
    run = Server(tmp_path, **environment).attempt(command)
    assert run.returncode == 1
    assert advice in run.stderr
    assert "Traceback" not in run.stderr


def test_a_port_in_use_is_named(embedded, tmp_path):
    run = Server(tmp_path).attempt("serve", "--port", str(embedded.port))
    assert f"Cannot listen on 127.0.0.1, port {embedded.port}" in run.stderr


def test_a_shared_database_is_not_migrated_in_passing(postgres, redis, tmp_path):
    server = Server(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    assert "Run `plagcheck migrate` first" in server.attempt("worker").stderr


def test_every_variable_is_documented():
    project = Path(__file__).parents[2]
    source = "".join(path.read_text() for path in (project / "plagcheck").rglob("*.py"))
    used = set(re.findall(r'"(PLAGCHECK_\w+[A-Z])"', source)) | {variable(f.name) for f in fields(Limits)}
    documented = set(re.findall(r"PLAGCHECK_\w+", (project / "docs/configuration.md").read_text()))
    assert used - documented == set()
