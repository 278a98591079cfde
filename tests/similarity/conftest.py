import pytest

from .texts import Writer


@pytest.fixture
def writer():
    return Writer()
