import pytest


@pytest.fixture
def mail_server(settings):
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL = True, "https://plagcheck.example.org"
