from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.server import PASSWORD, Server


def create_account(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def sign_out(page):
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_from_the_printed_link_to_a_colleague_who_forgets_their_password(visitor, tmp_path):
    page = visitor
    with Server(tmp_path) as server:
        server.start()
        page.goto(next(word for word in server.log.read_text().split() if "/join/" in word))
        assert_accessible(page)
        create_account(page, "Head")
        page.get_by_role("link", name="Dashboard", exact=True).click()
        page.get_by_role("link", name="People").click()
        page.get_by_role("button", name="Make invitation link").click()
        link = page.get_by_label("Invitation link").input_value()
        assert_accessible(page)
        page.wait_for_url("**/dashboard/people/")
        page.reload()
        expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

        sign_out(page)
        assert_accessible(page)
        page.goto(link)
        create_account(page, "colleague")
        sign_out(page)
        page.get_by_role("link", name="Forgot your password?").click()
        expect(page.get_by_text("Ask an administrator for a link")).to_be_visible()
        assert_accessible(page)

        page.goto(f"{server.url}/dashboard/people/")
        page.get_by_label("Username").fill("head")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="colleague").click()
        page.get_by_role("button", name="Make reset link").click()
        link = page.get_by_label("Link to choose a new password").input_value()
        assert_accessible(page)
        sign_out(page)
        page.goto(link)
        assert_accessible(page)
        page.get_by_label("New password", exact=True).fill("another quiet lighthouse")
        page.get_by_label("New password again").fill("another quiet lighthouse")
        page.get_by_role("button", name="Set password").click()
        expect(page.get_by_role("link", name="colleague")).to_be_visible()


def test_a_token_is_copied_and_revoked(page, server):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/account/")
    page.get_by_label("What is the token for?").fill("Gradebook")
    page.get_by_role("button", name="Make a token").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert_accessible(page)
    headers = {"Authorization": f"Bearer {page.evaluate('() => navigator.clipboard.readText()')}"}
    assert server.session.get(f"{server.url}/api/v1/me", headers=headers).ok
    page.get_by_role("button", name="Revoke Gradebook").click()
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert server.session.get(f"{server.url}/api/v1/me", headers=headers).status_code == 401


def test_a_teacher_invites_to_a_course(page, server):
    page.goto(f"{server.url}/courses/{server.api('POST', '/courses', {'name': 'Drama'})['id']}/members/")
    expect(page.get_by_text("The only teacher")).to_be_visible()
    page.get_by_role("button", name="Make invitation link").click()
    expect(page.get_by_role("row", name="Whoever has the link")).to_contain_text("Assistant")
    assert_accessible(page)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The invitation is revoked.")).to_be_visible()
    expect(page.get_by_role("heading", name="Teachers and assistants")).to_be_visible()
