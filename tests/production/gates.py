"""Holds a real process at a chosen point of its work, so that a fault always lands in the middle of it.

A gate is a file. While it exists, whoever reaches that point leaves a mark and waits.
"""

import os
import signal
import time
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from django.apps import AppConfig

from tests.server import wait_for


class Gates:
    """The test's side."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True)
        self.environment = {
            "GATES": str(folder),
            "DJANGO_SETTINGS_MODULE": "tests.production.gated_settings",
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }

    @contextmanager
    def shut(self, name, action="wait"):
        """The action may also be "die", "raise", or "swell": to wait with as much memory as a large job."""
        for mark in self.folder.glob(f"{name}.*"):
            mark.unlink()
        (self.folder / "next").write_text(action)
        (self.folder / "next").rename(self.folder / name)
        try:
            yield
        finally:
            (self.folder / name).unlink()

    def arrivals(self, name):
        """The process id of each arrival since the gate was last shut."""
        return [int(mark.name.split(".")[1]) for mark in self.folder.glob(f"{name}.*")]

    def wait(self, name, count=1):
        wait_for(lambda: len(self.arrivals(name)) >= count, f"{count} to reach {name}")
        return self.arrivals(name)


def pass_gate(name):
    gate = Path(os.environ["GATES"], name)
    try:
        action = gate.read_text()
    except FileNotFoundError:
        return
    _ballast = b"x" * 2**29 if action == "swell" else b""
    gate.with_name(f"{name}.{os.getpid()}.{uuid4().hex}").touch()
    if action == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if action == "raise":
        raise ValueError("Words that a student wrote")
    while gate.exists():
        time.sleep(0.02)


def gate_after(module, function, name_for):
    original = getattr(module, function)

    def gated(*arguments, **options):
        result = original(*arguments, **options)
        pass_gate(name_for(*arguments))
        return result

    setattr(module, function, gated)


class Gated(AppConfig):
    """The product's side: the real functions run, and only then does the gate hold."""

    name = "tests.production"

    def ready(self):
        import similarity
        from plagcheck import intake
        from plagcheck.services import backups, files, findings, housekeeping

        gate_after(
            files, "store_all", lambda paths, *_: "uploading" if "/uploads/" in str(paths) else "unpacking"
        )
        gate_after(intake, "read", lambda *_: "reading")
        gate_after(similarity, "scan", lambda works, *_: "scanning" if len(works) < 20 else "scanning-large")
        gate_after(findings, "publish", lambda *_: "publishing")
        gate_after(housekeeping, "every_tick", lambda: "every_tick")
        gate_after(housekeeping, "now_and_then", lambda: "now_and_then")
        gate_after(backups, "write_rows", lambda *_: "backing-up")
