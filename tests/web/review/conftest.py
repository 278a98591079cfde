import pytest

from plagcheck.models import School
from tests.essays import essay
from tests.web.review.reading import ONE, pair_of, two_passages


@pytest.fixture
def pair(teacher):
    """The only pair of a set of `two_passages`."""
    return pair_of(teacher.new_set(two_passages()), "Chloe Martin", "Dev Patel")


@pytest.fixture
def across_courses(teacher, outsider):
    """The teacher's Ana shares a passage with Zoltan, in a course of the outsider's."""
    School.objects.update_or_create(pk=1, defaults={"shares_archive": True})
    outsider.new_set(
        {"Zoltan Quist": f"{essay('zoltan')}\n\n{ONE}", "Yara Noor": essay("yara")}, name="Hidden set"
    )
    own = teacher.new_set({"Ana Ruiz": f"{ONE}\n\n{essay('ana')}", "Finn Walsh": essay("finn")})
    return own.pairs.get()
