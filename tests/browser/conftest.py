"""Chromium on a real server. Every test fails on a console error."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import PASSWORD, Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    executable = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not executable:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """One server for all browser tests; each test makes its own course."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        server.add_administrator()
        server.start()
        yield server


@pytest.fixture
def visitor(browser):
    """A page that is not signed in."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    page, errors = context.new_page(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def page(visitor, server):
    """A page signed in as the server's administrator."""
    visitor.goto(f"{server.url}/sign-in/")
    visitor.get_by_label("Username").fill("admin")
    visitor.get_by_label("Password").fill(PASSWORD)
    visitor.get_by_role("button", name="Sign in").click()
    visitor.wait_for_url(f"{server.url}/")
    return visitor
