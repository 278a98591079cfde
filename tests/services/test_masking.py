import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.services.masking import MASK, Roster, mask

AUTHORS = Roster(
    ["Ana María Ruiz", "Chloé O'Brien", "Jan van Dijk", "王小明", "محمد علي", "김민준"],
    ["okaforben", "Priya Nair essay 2", "50123"],
    ["canvas:77123", "aq99@school.example"],
    in_part=True,
)
CLASSMATES = Roster(["Will Young", "Dev Patel"], ["Finn Walsh"], ["canvas:1984"], in_part=False)


def left_of(text):
    return mask(f"[{text}]", AUTHORS, CLASSMATES).replace(MASK, "")[1:-1].strip(" ,")


@pytest.mark.parametrize(
    "written",
    [
        *("Ana Ruiz", "RUIZ, Ana", "ruiz", "Maria", "AnaRuiz", "aruiz", "Аnа Ru\u200biz"),
        *("Chloe O’Brien", "obrien", "van Dijk", "Ben Okafor", "Priya", "王小明", "小明", "محمد", "김민준"),
        *("50123", "77123", "aq99", "anyone@else.example", "Patel, Dev", "finn walsh", "Will Young"),
    ],
)
def test_a_name_goes_however_it_is_written(written):
    assert left_of(written) == ""


@pytest.mark.parametrize(
    "written", ["an essay on bananas", "Will the young read?", "a white van", "In 1984", "我们的王国"]
)
def test_ordinary_words_stay(written):
    assert left_of(written) == written


def test_a_labelled_number_goes_and_so_does_a_name_that_an_excerpt_cuts():
    assert left_of("Student ID: A20417") == "Student ID:"
    assert mask("uiz wrote to Chlo", AUTHORS) == "••• wrote to ••••"


@pytest.mark.parametrize(
    ("term", "is_name"), [("ruiz", True), ("小明的", True), ("20417", True), ("river", False)]
)
def test_terms_that_give_a_name_away(term, is_name):
    assert AUTHORS.gives_away(term) is is_name


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(max_size=12)), st.text(max_size=20))
def test_masking_changes_no_offset(parts, name):
    text = name.join(parts)
    masked = mask(text, Roster([name], [name], [name], in_part=True), CLASSMATES)
    assert all(after in (before, MASK) for before, after in zip(text, masked, strict=True))
