import os

import pytest

from tests.essays import a_class
from tests.teaching import Person


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):  # CI installs everything, so a skip hides a fault
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def database(db, settings, tmp_path):
    """The database, with file storage of this test's own."""
    stored = settings.STORAGES["default"]
    stored = stored | {"OPTIONS": stored["OPTIONS"] | {"location": tmp_path / "stored"}}
    settings.STORAGES = settings.STORAGES | {"default": stored}


@pytest.fixture
def teacher(database):
    return Person("teacher")


@pytest.fixture
def outsider(database):
    return Person("outsider")


@pytest.fixture
def reviewer(database):
    return Person("reviewer", is_reviewer=True)


@pytest.fixture
def administrator(database):
    return Person("administrator", is_superuser=True, is_staff=True)


@pytest.fixture
def essays(teacher):
    """The teacher's scanned set of `a_class`."""
    return teacher.new_set(a_class())
