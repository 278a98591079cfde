from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.essays import essay

BOTH = "Gail Moss and Hal Reed"


def escalate_twice(server):
    course_id = server.api("POST", "/courses", {"name": "Civics 10"})["id"]
    for name in ("First", "Second"):
        texts = {"Gail Moss": essay(name), "Hal Reed": essay(name), "Ivy Lund": essay(f"{name} alone")}
        [pair] = server.report(server.new_set(texts, course_id=course_id, name=name))["pairs"]
        server.api("POST", f"/pairs/{pair['id']}/reviews", {"verdict": "escalated", "note": "Please advise."})


def test_a_case_goes_from_the_queue_to_an_outcome_and_every_tab_is_accessible(page, server):
    escalate_twice(server)
    page.get_by_role("link", name="Dashboard", exact=True).click()
    page.get_by_label("Course", exact=True).select_option(label="Civics 10")
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**course=*")
    expect(page.get_by_role("heading", name="2 cases")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("row", name="First").get_by_role("link").click()
    page.get_by_label("Assigned to").select_option(label="admin (you)")
    page.get_by_role("button", name="Assign").click()
    expect(page.get_by_text("assigned the case to admin")).to_be_visible()
    page.get_by_label("Add a comment").fill("Meeting on Thursday.")
    page.get_by_role("button", name="Comment").click()
    expect(page.locator("#latest")).to_contain_text("Meeting on Thursday.")
    assert_accessible(page)
    page.get_by_label("Upheld", exact=True).check()
    page.get_by_label("Note for the teacher").fill("Both resubmit.")
    page.get_by_role("button", name="Close case").click()
    expect(page.get_by_role("heading", name="Outcome: Upheld")).to_be_visible()

    page.get_by_role("link", name="Gail Moss").click()
    expect(page.get_by_role("link", name="Erase data")).to_be_visible()
    assert_accessible(page)

    for tab, shown in [
        ("Students", "Hal Reed"),
        ("Recurring pairs", BOTH),
        ("Charts", "The median is"),
        ("All courses", "Civics 10"),
        ("Health", "Uploaded files"),
        ("Audit log", "Case closed"),
    ]:
        link = page.get_by_role("navigation", name="Dashboard", exact=True).get_by_role("link", name=tab)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.get_by_text(shown).first).to_be_visible()
        assert_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Export as CSV").click()
    assert "case.closed" in download.value.path().read_text(encoding="utf-8")
