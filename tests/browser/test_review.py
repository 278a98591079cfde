import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.essays import a_class, essay
from tests.server import Server
from tests.web.review.reading import ONE, TWO, two_passages

TOPS = """number => [...document.querySelectorAll(`.pane .chip[data-number="${number}"]`)]
    .filter(chip => chip.checkVisibility())
    .map(chip => [chip.getBoundingClientRect().top, chip.closest(".pane").getBoundingClientRect()])
    .map(([top, pane]) => (pane.top <= top && top < pane.bottom ? top : NaN))"""


def open_first_pair(page, server, texts):
    set_id = server.new_set(texts)
    pair = server.report(set_id)["pairs"][0]
    page.goto(f"{server.url}/pairs/{pair['id']}/")
    return set_id, pair


def expect_level(page, number):
    """Both sides of the passage start in view, on one line."""
    page.wait_for_function(
        f"number => {{ const [a, b] = ({TOPS})(number); return Math.abs(a - b) < 3 }}", arg=number
    )


def test_reading_a_pair(page, server):
    _, pair = open_first_pair(page, server, two_passages())
    expect_level(page, 1)
    assert_accessible(page)
    page.locator(".listing .entry").nth(1).click()
    expect_level(page, 2)
    page.locator(".side-b mark[data-numbers='1']").click()
    expect_level(page, 1)
    page.locator(".minimap g[data-numbers='2'] path").last.dispatch_event("click")
    expect_level(page, 2)

    term = page.locator(".terms button").first
    term.click()
    for side in "ab":
        word = page.locator(f".side-{side} mark .chosen-term").first
        expect(word).to_have_text(term.inner_text(), ignore_case=True)
        expect(word).to_be_in_viewport()

    page.get_by_label("Note").fill("Half a thought")
    page.get_by_role("button", name="Set aside").click()
    expect(page.locator(".summary")).to_contain_text("1 more passage is set aside")
    expect(page.get_by_label("Note")).to_have_value("Half a thought")
    expect_level(page, 2)
    assert_accessible(page)
    page.keyboard.press("x")
    expect(page.locator(".summary")).to_contain_text("in 2 passages")

    page.get_by_role("button", name="Hide names").click()
    expect(page.locator("h1")).not_to_contain_text(pair["a"])
    page.locator(".menu summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Case report").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")

    page.locator("#name-a a").click()
    expect(page.locator(".summary")).to_contain_text("shared with 1 other work")
    assert_accessible(page)
    page.locator(".prose .chip").last.click()
    expect(page.locator(".listing .current")).to_have_attribute("data-numbers", "2")


def test_deciding_by_keyboard_alone(page, server):
    set_id, _ = open_first_pair(page, server, a_class() | {"Gil Late": essay("ana")})
    page.keyboard.press("g")
    page.keyboard.press("n")
    page.keyboard.type("checked, decided")
    for key in ("Escape", "c", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/?after=*")
    expect(page.get_by_role("status")).to_contain_text("2 more pairs of their group, confirmed")
    expect(page.locator("h1")).to_contain_text("Chloe Martin")

    page.keyboard.press("?")
    assert_accessible(page)
    page.get_by_label("Use these shortcuts").uncheck()
    page.reload()
    page.keyboard.press("d")
    expect(page.get_by_role("button", name="Dismiss")).not_to_be_focused()
    page.get_by_role("button", name="Shortcuts").click()
    page.get_by_label("Use these shortcuts").check()
    for key in ("Escape", "d", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("No pair is left to review.")).to_be_visible()
    pairs = server.report(set_id)["pairs"]
    assert sorted(pair["verdict"] for pair in pairs) == ["confirmed"] * 3 + ["dismissed"]
    confirmed = next(pair for pair in pairs if pair["verdict"] == "confirmed")
    page.goto(f"{server.url}/pairs/{confirmed['id']}/")
    expect(page.locator(".history")).to_contain_text("checked, decided")


def test_clicking_deep_in_a_long_passage_brings_the_same_words_level(page, server):
    copied = essay("long", 90)
    texts = two_passages() | {"Chloe Martin": copied, "Dev Patel": f"{essay('preface')}\n\n{copied}"}
    open_first_pair(page, server, texts)
    left, right = (page.locator(f".side-{side} .prose p", has_text=copied.split("\n\n")[9]) for side in "ab")
    expect(right).not_to_be_in_viewport()
    left.click()
    expect(right).to_be_in_viewport()
    assert abs(left.bounding_box()["y"] - right.bounding_box()["y"]) < 3


def test_right_to_left_paragraphs_start_at_the_right(page, server):
    arabic = str.maketrans("bdfgklmnprtvzaiou", "بدفغكلمنقرتشزايوه")
    texts = {name: f"Title\n\n{text.lower().translate(arabic)}" for name, text in two_passages().items()}
    open_first_pair(page, server, texts)
    directions = page.locator(".side-a .prose p").evaluate_all(
        "all => all.map(p => getComputedStyle(p).direction)"
    )
    assert directions[0] == "ltr" and set(directions[1:]) == {"rtl"}


def test_a_thesis_is_laid_out_only_where_it_is_read(page, server):
    def thesis(seed, first, second):
        parts = [essay(f"{seed}{part}", 2800) for part in range(3)]
        return "\n\n".join([parts[0], first, parts[1], second, parts[2]])

    open_first_pair(page, server, {"Ana Ruiz": thesis("a", ONE, TWO), "Ben Okafor": thesis("b", TWO, ONE)})
    expect_level(page, 1)
    page.keyboard.press("j")
    expect_level(page, 2)
    laid_out = page.locator(".prose p").evaluate_all(
        "all => all.map(p => p.checkVisibility({contentVisibilityAuto: true}))"
    )
    assert len(laid_out) > 2500 and sum(laid_out) < len(laid_out) / 10


@pytest.fixture
def html_report(tmp_path):
    essays = tmp_path / "essays"
    essays.mkdir()
    for name, text in (a_class() | two_passages() | {"Gil Late": essay("ana")}).items():
        (essays / f"{name}.txt").write_text(
            f"{text} </script><img src=x onerror=alert(1)>" if "Dev" in name else text
        )
    (essays / "empty.txt").touch()
    Server(tmp_path).command("scan", str(essays), "--html", str(tmp_path / "report.html"))
    assert not (tmp_path / "data").exists()
    return tmp_path / "report.html"


def test_the_html_report_works_alone(visitor, html_report):
    requests = []
    visitor.on("request", lambda request: requests.append(request.url))
    visitor.goto(html_report.as_uri())
    expect(visitor.locator(".lead")).to_contain_text("4 pairs need a look. 1 file was not checked.")
    assert_accessible(visitor)
    visitor.get_by_role("link", name="Dev Patel").click()
    pair = visitor.locator(".report-pair:visible")
    expect(pair).to_contain_text("</script><img src=x onerror=alert(1)>")
    pair.locator(".listing .entry").nth(1).click()
    expect_level(visitor, 2)
    assert_accessible(visitor)
    pair.get_by_role("link", name="All pairs").click()
    expect(visitor.locator(".lead")).to_be_visible()
    assert requests == [html_report.as_uri()]


def test_a_warning_is_in_view_though_the_text_opens_further_down(page, server):
    disguised = f"{essay('preface', 60)}\n\n{essay('taken').replace('a', 'а')}"
    open_first_pair(page, server, two_passages() | {"Chloe Martin": essay("taken"), "Dev Patel": disguised})
    expect_level(page, 1)
    expect(page.locator(".notice", has_text="another alphabet")).to_be_in_viewport()
    assert_accessible(page)
