"""Classmates are named in alphabetical order, whichever way round their pair is stored."""

import pypdfium2
import pytest

from plagcheck.services import evidence, viewing
from tests.essays import essay
from tests.web.review.reading import ONE, said, visit


@pytest.fixture(params=["Chloe Martin", "Dev Patel"])
def pair(request, pair):
    if pair.a.name != request.param:
        pair.a, pair.b, pair.finding = pair.b, pair.a, evidence.swapped(pair.finding)
        pair.save()
    return pair


def shares(pair):
    by_name = sorted([(pair.a.name, pair.share_a), (pair.b.name, pair.share_b)])
    return [f"{share:.0%}" for _name, share in by_name]


def test_each_text_and_share_stays_with_its_name(teacher, pair):
    chloe, dev = shares(pair)
    assert chloe != dev
    page = visit(teacher, pair)
    assert said(page, "h1") == "Chloe Martin and Dev Patel"
    assert f"{chloe} of Chloe Martin's text and {dev} of Dev Patel's" in said(page, ".summary")
    assert said(page, ".pane-head.side-a") == f"Chloe Martin {chloe} shared"
    assert essay("chloe")[:40] in said(page, ".pane.side-a")
    assert ONE[:40] in said(page, ".pane.side-b mark")
    row = said(visit(teacher, pair.document_set), "#cases .pair")
    assert row.startswith("Chloe Martin and Dev Patel")
    assert f"{chloe} {dev}" in row


@pytest.mark.parametrize("side", ["a", "b"])
def test_a_student_gets_their_own_copy(teacher, pair, side):
    own, other = (pair.a, pair.b) if side == "a" else (pair.b, pair.a)
    pages = pypdfium2.PdfDocument(teacher.pages.get(f"/pairs/{pair.id}/copy-{side}.pdf").getvalue())
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    assert f"{getattr(pair, f'share_{side}'):.0%} of {own.name}'s" in text
    assert other.name not in text
    assert (essay("chloe")[:30] in text) == (own.name == "Chloe Martin")


def test_hidden_names_go_by_their_codes(teacher, pair):
    viewing.set_blind(teacher.user, pair.document_set, True)
    codes = said(visit(teacher, pair), "h1 bdi").split()[1::2]
    assert len(codes) == 2
    assert codes == sorted(codes)
