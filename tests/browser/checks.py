from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def assert_accessible(page):
    """No serious axe-core finding in light or dark, and no sideways scrolling on a phone."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page, options=WCAG_22_AA).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert [(v["id"], [node["html"] for node in v["nodes"]][:3]) for v in serious] == [], scheme
    size = page.viewport_size
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 375
    page.set_viewport_size(size)
