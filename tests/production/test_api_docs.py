from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import QUIET
from tests.production.programs import program


def test_the_api_docs_work_from_local_files_under_the_security_policy(embedded):
    requested, complaints = [], []

    def only_this_server(route):
        requested.append(route.request.url)
        return route.continue_() if route.request.url.startswith(embedded.url) else route.abort()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET).new_page()
        page.set_default_timeout(60_000)
        page.route("**/*", only_this_server)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        answer = page.goto(f"{embedded.url}/api/v1/docs")
        assert "default-src 'self'" in answer.headers["content-security-policy"]

        page.get_by_role("button", name="Authorize", exact=True).first.click()
        page.locator(".modal-ux input").fill(embedded.session.headers["Authorization"].split()[1])
        page.locator(".modal-ux button.authorize").click()
        page.locator(".modal-ux button.btn-done").click()
        page.locator(".opblock-get .opblock-summary-control").first.click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        status = page.locator(".live-responses-table tbody .response-col_status")
        expect(status).to_have_text("200", timeout=60_000)
    assert complaints == []
    assert [url for url in requested if not url.startswith(embedded.url)] == []
