"""From the first start to a highlighted pair, and the pages around the report."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.essays import LIFTED, a_class, essay
from tests.production.school import School
from tests.server import PASSWORD, Server, wait_for

COVER = essay("cover", 6)
POLL = re.compile("/progress/$")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_a_new_teacher_gets_from_the_printed_link_to_a_highlighted_copy(visitor, tmp_path):
    page = visitor
    for name, text in a_class().items():
        (folder := tmp_path / "Year 9" / name).mkdir(parents=True)
        (folder / "essay.txt").write_text(f"{COVER}\n\n{text}")
    (folder := tmp_path / "Year 9" / "Gita Rao").mkdir()
    (folder / "essay.pdf").write_bytes(b"%PDF-1.4 cut short")
    (tmp_path / "cover.txt").write_text(COVER)

    with Server(tmp_path / "server") as server, closing(page):  # or it would log the server's end
        server.start()
        page.goto(wait_for(lambda: re.search(r"http\S+/join/\S+", server.log.read_text()), "the link")[0])
        page.locator("[name=username]").fill("head")
        for field in ("password1", "password2"):
            page.locator(f"[name={field}]").fill(PASSWORD)
        page.locator("[name=password2]").press("Enter")

        page.get_by_label("Course name").fill("History 9")
        assert_accessible(page)
        press(page, "Create course")
        page.get_by_label("Set name").fill("Essay 1")
        press(page, "Create set")
        page.wait_for_url("**/sets/*/")
        press(page, "Upload and check")
        expect(page.get_by_role("alert")).to_contain_text("Choose at least one file")
        page.locator("[data-field=files] [webkitdirectory]").set_input_files(tmp_path / "Year 9")
        page.locator("[name=handouts]").set_input_files(tmp_path / "cover.txt")
        assert_accessible(page)
        press(page, "Upload and check")

        pairs = page.locator("main a[href^='/pairs/']", has_text=" and ")
        expect(pairs).to_have_count(2)
        expect(page.locator("main")).to_contain_text("essay.pdf")
        pairs.filter(has_text="Chloe Martin").click()
        page.wait_for_url("**/pairs/*/")
        for name in ("Chloe Martin", "Dev Patel"):
            marked = page.get_by_role("region", name=name).locator("mark").all_inner_texts()
            assert "".join(marked).strip(".") == LIFTED.strip(".")


def test_the_sample_class_takes_one_click(visitor, tmp_path):
    with Server(tmp_path) as server, closing(visitor):
        server.add_administrator()
        server.start()
        visitor.goto(server.url)
        visitor.get_by_label("Username").fill("admin")
        visitor.get_by_label("Password").fill(PASSWORD)
        press(visitor, "Sign in")
        press(visitor, "Try a sample class")
        expect(visitor.get_by_role("link", name="Amara Sample").first).to_be_visible()
        expect(visitor.locator("main")).to_contain_text("model-written")


@pytest.fixture
def set_id(server, page):
    set_id = server.new_set(a_class())
    server.report(set_id)
    page.goto(f"{server.url}/sets/{set_id}/")
    return set_id


def test_a_dropped_file_is_added(server, page, set_id):
    follow(page, "Files")
    dropped = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'Gita Rao.txt')); return d }",
        essay("finn"),
    )
    page.locator("[data-field=files]").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator("[data-field=files]")).to_contain_text("Gita Rao.txt")
    press(page, "Upload and check")
    expect(page.get_by_role("link", name="Gita Rao").first).to_be_visible()


def test_files_chosen_before_the_script_arrives_are_sent(server, page):
    set_id, held = server.new_set(), []
    page.route(re.compile(r"/upload\.[^/]*js$"), lambda route: held.append(route), times=1)
    page.goto(f"{server.url}/sets/{set_id}/", wait_until="commit")
    file = {"name": "Gita Rao.txt", "mimeType": "text/plain", "buffer": essay("gita").encode()}
    page.locator("[name=files]").set_input_files(file)
    wait_for(lambda: page.title() and held, "the script to be asked for")[0].continue_()
    expect(page.locator("[data-field=files]")).to_contain_text("Gita Rao.txt")
    press(page, "Upload and check")
    expect(page.locator("main")).to_contain_text("1 submission")


@pytest.fixture
def school(visitor, tmp_path):
    """A server whose jobs can be held, with the visitor signed in."""
    with School(tmp_path) as school, closing(visitor):
        session = school.open().signed_in().cookies["sessionid"]
        visitor.context.add_cookies([{"name": "sessionid", "value": session, "url": school.url}])
        yield school


def test_the_end_of_a_scan_does_not_cancel_a_click(visitor, school):
    page, polls, pages = visitor, [], []
    page.route(POLL, lambda route: polls.append(route))
    page.route("**/settings/", lambda route: pages.append(route))
    with school.gates.shut("scanning"):
        set_id = school.new_set(a_class())
        page.goto(f"{school.url}/sets/{set_id}/")
    school.report(set_id)
    wait_for(lambda: page.title() and polls, "a poll")
    with page.expect_request("**/settings/"):
        page.get_by_role("link", name="Settings", exact=True).evaluate("link => link.click()")
    with page.expect_request_finished(lambda request: POLL.search(request.url)):
        polls[0].continue_()
    page.wait_for_timeout(300)  # for the reload that must not come
    pages[0].continue_()
    page.wait_for_url("**/settings/")
    expect(page.get_by_label("Scan again")).to_be_visible()


def test_correcting_who_wrote_what(server, page, set_id):
    page.route(POLL, lambda route: route.fulfill(status=204))  # a reload would take each message with it
    follow(page, "Files")
    assert_accessible(page)
    for name in ("Ana Ruiz", "Ben Okafor"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Merge the ticked ones")
    expect(page.get_by_role("heading", name="Split")).to_be_visible()
    assert_accessible(page)
    assert len(server.report(set_id)["pairs"]) == 1
    page.get_by_role("checkbox", name="Ben Okafor.txt").check()
    page.get_by_label("That student’s name").fill("<b>Ben</b>")
    press(page, "Split")
    follow(page, "Edit <b>Ben</b>")
    assert len(server.report(set_id)["pairs"]) == 2
    follow(page, "Remove…")
    expect(page.get_by_role("heading")).to_contain_text("Ben Okafor.txt")
    assert_accessible(page)
    press(page, "Delete for good")
    expect(page.get_by_text("Deleted.")).to_be_visible()
    assert len(server.report(set_id)["submissions"]) == 5


def test_scheduling_and_history(server, page, set_id):
    follow(page, "Settings")
    page.get_by_label("Scan again").select_option("week")
    page.get_by_label("First run").fill("2100-01-04T07:30")
    press(page, "Save schedule")
    expect(page.get_by_text("Next run: 4 Jan 2100, 07:30")).to_be_visible()
    assert_accessible(page)
    server.upload(set_id, files={"Gita Rao": essay("finn")})
    server.report(set_id)
    follow(page, "History")
    assert_accessible(page)
    page.locator("tbody a").first.click()
    expect(page.get_by_role("row", name="Gita Rao")).to_contain_text("Added")
    page.get_by_role("link", name="News").click()
    expect(page.locator("tbody tr").first).to_contain_text("1 new pair")
    assert_accessible(page)
    press(page, "Mark all as read")
    expect(page.get_by_text("Unread")).to_have_count(0)
