"""The product as real processes on loopback, and a client for its API."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

from tests.essays import zipped

PLAGCHECK = str(Path(sys.executable).with_name("plagcheck"))
PASSWORD = "a long test password"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return result


class Server:
    """Embedded mode, unless `environment` names a database and a broker."""

    def __init__(self, folder, **environment):
        self.folder, self.port, self.processes = Path(folder), free_port(), []
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url, self.log = f"http://127.0.0.1:{self.port}", self.folder / "server.log"
        # Without cached bytecode, each of the many processes would compile Django and SciPy afresh.
        left_out = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if name not in left_out}
        self.env |= {"PLAGCHECK_DATA_DIR": str(self.folder / "data"), "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        self.env |= environment
        self.session = requests.Session()
        self.session.trust_env = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def attempt(self, *arguments, **environment):
        """Run a command that may fail."""
        env = self.env | environment
        return subprocess.run([PLAGCHECK, *arguments], env=env, capture_output=True, text=True, check=False)

    def command(self, *arguments):
        run = self.attempt(*arguments)
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout.strip()

    def spawn(self, *arguments, **environment):
        env = self.env | environment
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [PLAGCHECK, *arguments], env=env, stdout=log, stderr=log, start_new_session=True
            )
        self.processes.append(process)
        return process

    def start(self, command="serve"):
        process = self.spawn(command, "--port", str(self.port))
        wait_for(lambda: process.poll() is not None or self.is_up(), "the server to start")
        assert process.poll() is None, self.log.read_text()
        return process

    def is_up(self):
        with suppress(requests.ConnectionError):
            return self.session.get(f"{self.url}/healthz").ok

    def kill(self, *processes):
        for process in processes or list(self.processes):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self.processes.remove(process)

    def add_administrator(self, username="admin"):
        """Later calls are made as this user, whose password is PASSWORD."""
        self.command(
            "createsuperuser", "--noinput", "--username", username, "--email", f"{username}@example.org"
        )
        self.session.headers["Authorization"] = f"Bearer {self.command('token', username)}"

    def api(self, method, path, body=None, **options):
        answer = self.session.request(method, f"{self.url}/api/v1{path}", json=body, **options)
        assert answer.ok, (answer.status_code, answer.text)
        return answer.json() if answer.content else None

    def new_set(self, texts=None, *, course_id=None, name="Essay 1", **uploads):
        """The id of a new set, with {student: text} uploaded but not yet scanned."""
        course_id = course_id or self.api("POST", "/courses", {"name": "History 9"})["id"]
        set_id = self.api("POST", f"/courses/{course_id}/sets", {"name": name})["id"]
        if texts:
            self.upload(set_id, files=texts, **uploads)
        return set_id

    def upload(self, set_id, **fields):
        zips = {
            field: ("upload.zip", zipped({f"{n}.txt": text for n, text in sent.items()}))
            for field, sent in fields.items()
        }
        self.api("POST", f"/sets/{set_id}/files", files=zips)

    def state(self, set_id):
        return self.api("GET", f"/sets/{set_id}")["state"]

    def report(self, set_id):
        """The report, once the set is ready."""
        wait_for(lambda: self.state(set_id) != "working", "the scan")
        assert self.state(set_id) == "ready", self.log.read_text()
        return self.api("GET", f"/sets/{set_id}/report")
