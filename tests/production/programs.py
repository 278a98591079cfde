"""PostgreSQL, Redis and S3 of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.server import free_port, wait_for

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def program(name, *folders):
    path = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return path or pytest.skip(f"{name} is not installed")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    stop_signal = signal.SIGKILL

    def __init__(self, port, command, **options):
        self.port, self.command, self.options = port, command, options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def is_ready(self):
        return is_listening(self.port)

    def start(self):
        self.process = subprocess.Popen(self.command, **QUIET, **self.options)
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), self.command[0])
        assert self.process.poll() is None, f"{self.command[0]} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


class Redis(Program):
    def __init__(self):
        port = free_port()
        super().__init__(
            port, [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        )
        self.url = f"redis://127.0.0.1:{port}/0"


class Postgres(Program):
    stop_signal = signal.SIGQUIT  # at once, as in a crash

    def __init__(self, user="plagcheck", password="test", port=None, arguments=()):
        initdb = Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
        self.folder = Path(tempfile.mkdtemp(prefix="plagcheck-postgres-"))
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        (self.folder / "password").write_text(password)
        setup = ["-D", "data", "-U", user, "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8"]
        subprocess.run([initdb, *setup, "--locale=C", "--no-sync"], check=True, **QUIET, **options)
        port = port or free_port()
        place = ["-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        super().__init__(port, [initdb.resolve().with_name("postgres"), *place, *arguments], **options)
        self.address = f"postgres://{user}:{password}@127.0.0.1:{port}"

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def is_ready(self):
        try:
            return self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False

    def execute(self, statement, database="postgres"):
        with psycopg.connect(f"{self.address}/{database}", autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, name=None):
        name = name or f"test_{uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{self.address}/{name}"


class S3(Program):
    def __init__(self):
        port = free_port()
        super().__init__(port, [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)])
        self.url = f"http://127.0.0.1:{port}"
        self.environment = {
            "PLAGCHECK_S3_BUCKET": "school",
            "PLAGCHECK_S3_PREFIX": "plagcheck",
            "PLAGCHECK_S3_ENDPOINT_URL": self.url,
            "PLAGCHECK_S3_REGION": "us-east-1",
            # With these, boto3 looks nowhere else for credentials, and uses no proxy.
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_EC2_METADATA_DISABLED": "true",
            "no_proxy": "127.0.0.1",
        }
