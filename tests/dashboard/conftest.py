import pytest

from tests.dashboard.raising import raise_case


@pytest.fixture
def case(teacher, essays):
    return raise_case(teacher, essays, "Ana Ruiz", "Ben Okafor")
