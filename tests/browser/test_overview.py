"""The overview, the class map and the search, as a teacher uses them."""

import re

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.essays import a_class, essay
from tests.web.overview.reading import honest, trio, with_slogan


def visit(page, server, texts, tab=""):
    set_id = server.new_set(texts)
    server.report(set_id)
    page.goto(f"{server.url}/sets/{set_id}/{tab}")
    return set_id


def test_from_the_queue_to_a_verdict_on_a_group(page, server):
    visit(page, server, a_class() | trio() | {"Sly Fox": essay("sly").replace("a", "а")})
    rows = page.locator("#cases > .rows > li")
    expect(rows).to_have_count(3)
    cases = [" ".join(row.locator(".names").first.inner_text().split()) for row in rows.all()]
    after_the_group = cases[(cases.index("Group of 3") + 1) % 3]
    page.get_by_label("Find a name").fill("novak")
    expect(rows).to_have_count(1)
    expect(page.get_by_label("Find a name")).to_be_focused()
    assert_accessible(page)

    page.get_by_role("link", name="Open the group").click()
    assert_accessible(page)
    page.get_by_label("Note").fill("Allowed to work together")
    page.get_by_role("button", name="Dismiss").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(after_the_group)

    page.get_by_role("link", name="Essay 1").first.click()
    page.get_by_role("radio", name="To review").check()
    expect(rows).to_have_count(2)
    page.get_by_role("switch", name="Hide names").click()
    expect(page.get_by_role("switch", name="Hide names")).to_be_checked()
    expect(page.locator("main")).not_to_contain_text("Ruiz")


def test_the_thresholds_move_by_mouse_and_keyboard(page, server):
    nearly = essay("near") + " " + essay("extra", 1)
    set_id = visit(page, server, a_class() | {"Gus Berg": essay("near"), "Hana Ito": nearly})
    pairs = server.report(set_id)["pairs"]
    score, rows = page.get_by_label("List pairs from a score of"), page.locator("#cases > .rows > li")
    chart = page.locator(".histogram > svg").bounding_box()
    page.mouse.move(chart["x"] + chart["width"] * float(score.input_value()), chart["y"] + 40)
    page.mouse.down()
    page.mouse.move(chart["x"] + chart["width"] * 0.8, chart["y"] + 40)
    with page.expect_response(re.compile("thresholds")):
        page.mouse.up()
    assert server.api("GET", f"/sets/{set_id}/summary")["score_threshold"] == 0.8
    expect(page.locator("output").first).to_have_text("0.80")

    score.press("End")
    page.get_by_label("or a word likeness").press("End")
    left = [pair for pair in pairs if 1 in (pair["score"], pair["cosine"])]
    assert len(left) < len(pairs)
    expect(rows).to_have_count(len(left))
    expect(page.locator(".sentence")).to_contain_text(f"{2 * len(left)} need a look")
    expect(page.get_by_label("or a word likeness")).to_be_focused()


def test_a_long_queue_has_pages(page, server):
    visit(page, server, honest(27) | {f"Copy of {name}": text for name, text in honest(27).items()})
    page.get_by_role("link", name="Next").press("Enter")
    expect(page.locator("#cases > .rows > li")).to_have_count(2)
    expect(page.locator("#queue")).to_be_focused()
    page.reload()
    expect(page.locator("#cases > .rows > li")).to_have_count(2)


def test_ruling_on_a_common_passage(page, server):
    visit(page, server, with_slogan())
    page.get_by_role("link", name="In 14 submissions").click()
    assert_accessible(page)
    page.get_by_role("button", name="Treat as copying").click()
    expect(page.locator("#cases")).to_contain_text("Group of 14")
    assert_accessible(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#cases")).to_contain_text("No pair reaches the thresholds")


def test_a_cell_of_the_map_opens_its_pair(page, server):
    visit(page, server, a_class() | trio() | honest(240), "map/")
    canvas, readout, extent = page.locator("canvas"), page.locator(".readout"), page.locator("[data-extent]")
    expect(extent).to_have_text("Rows 1–200 and columns 1–200 of 249")
    assert_accessible(page)
    page.get_by_role("button", name="Zoom out").click()
    expect(extent).to_have_text("All 249 submissions")
    canvas.click(position={"x": 1, "y": 1})  # pooled, so it zooms in
    expect(extent).to_contain_text("Rows 1–62")

    page.get_by_label("Find a student").fill("Dev")
    page.keyboard.press("Enter")
    expect(readout).to_contain_text(re.compile("Dev Patel.* and .Chloe Martin.*in the queue"))
    page.keyboard.press("ArrowUp")
    expect(readout).to_contain_text(re.compile("Chloe Martin.: the same submission"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Chloe Martin")

    page.go_back()
    expect(extent).to_contain_text("Rows 1–25")
    side = canvas.bounding_box()["width"]
    canvas.hover(position={"x": side - 3, "y": side / 2})
    names = re.findall("\u2068(.*?)\u2069", readout.text_content())
    canvas.click(position={"x": side - 3, "y": side / 2})
    assert len(names) == 2
    for name in names:  # never flagged, and still it opens
        expect(page.get_by_role("heading", level=1)).to_contain_text(name)


def test_searching_for_a_sentence(page, server):
    visit(page, server, a_class(), "search/")
    sentence = essay("finn").split(". ")[2]
    page.get_by_label("A sentence, or a question").fill(sentence)
    page.keyboard.press("Enter")
    expect(page.locator(".hit mark").first).to_have_text(f"{sentence}.")
    assert_accessible(page)
    page.get_by_role("link", name="Finn Walsh").first.click()
    expect(page.locator("#found")).to_be_in_viewport()
