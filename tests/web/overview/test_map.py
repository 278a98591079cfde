import numpy as np
import pytest
from django.urls import reverse

from plagcheck.models import AuditEvent
from plagcheck.services import scans
from plagcheck.services.overview import matrix
from tests.essays import a_class
from tests.web.overview.reading import honest, page, table, texts, trio


@pytest.fixture
def mixed(teacher):
    return teacher.new_set(a_class() | trio() | honest(14))


def cells(person, document_set, **query):
    return person.pages.get(reverse("set_map_cells", args=[document_set.id]), query).json()


def test_groups_are_blocks_and_cells_are_the_scans_cosines(teacher, mixed):
    window = teacher.api("GET", f"/sets/{mixed.id}/matrix")
    names = [row["name"] for row in window["rows"]]
    blocks = [sorted(names[first : first + size]) for first, size in window["groups"]]
    assert sorted(blocks) == sorted(teacher.report(mixed)["groups"])
    assert len(names) == window["total"] == 23
    for (a, b), pair in teacher.pairs(mixed).items():
        assert window["cells"][names.index(a)][names.index(b)] == pytest.approx(pair["cosine"], abs=1e-3)
        assert [names.index(b), names.index(a)] in window["listed"]


@pytest.mark.parametrize(("row", "column", "size"), [(0, 0, 23), (1, 4, 17), (6, 0, 11)])
def test_a_wide_window_keeps_the_highest_cosine_of_each_cell(teacher, mixed, monkeypatch, row, column, size):
    whole = np.array(cells(teacher, mixed)["cells"])[row : row + size, column : column + size]
    monkeypatch.setattr(matrix, "MOST_CELLS", 5)
    monkeypatch.setattr(matrix, "BLOCK_CELLS", 100)
    window = cells(teacher, mixed, row=row, column=column, size=size)
    step, starts = window["step"], range(0, size, window["step"])
    assert len(window["cells"]) <= 5
    assert window["cells"] == [[whole[r : r + step, c : c + step].max() for c in starts] for r in starts]


def test_a_window_past_the_edge_moves_back(teacher, mixed):
    window = cells(teacher, mixed, row=500, column="far", size=10)
    assert (window["row"], window["column"], len(window["cells"])) == (13, 0, 10)


def test_finding_a_student_gives_their_closest_classmate(teacher, mixed):
    window = cells(teacher, mixed, name="dev", size=4)
    row, column = window["found"]
    assert window["rows"][row - window["row"]]["name"] == "Dev Patel"
    assert window["columns"][column - window["column"]]["name"] == "Chloe Martin"
    assert "No submission" in cells(teacher, mixed, name="nobody")["problem"]


def test_the_map_says_so_while_its_vectors_are_gone(teacher, essays):
    scans.forget_caches(essays)
    assert "not ready" in cells(teacher, essays)["problem"]
    assert teacher.call("GET", f"/sets/{essays.id}/matrix.csv").status_code == 400


def test_each_group_has_a_graph(teacher, mixed):
    graphs = page(teacher, "set_map", mixed.id).css("svg.graph")
    assert [(len(graph.css("circle")), len(graph.css("a"))) for graph in graphs] == [(3, 3), (2, 1), (2, 1)]
    assert set(texts(graphs[0], "text")) == set(trio())


def test_the_matrix_as_csv(teacher, mixed, monkeypatch):
    window = cells(teacher, mixed)
    monkeypatch.setattr(matrix, "BLOCK_CELLS", 100)
    header, *rows = table(teacher.pages.get(reverse("set_matrix_csv", args=[mixed.id])))
    assert header[1:] == [row[0] for row in rows] == [row["name"] for row in window["rows"]]
    cosines = np.array([row[1:] for row in rows], float)
    assert cosines == pytest.approx(np.array(window["cells"]) + np.eye(23), abs=1e-3)
    assert AuditEvent.objects.get(action="set.matrix_exported").details == {"submissions": 23}


def test_the_pairs_as_csv(teacher, essays):
    teacher.review(teacher.pairs(essays)["Chloe Martin", "Dev Patel"], "dismissed")
    header, *rows = table(teacher.call("GET", f"/sets/{essays.id}/pairs.csv"))
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    assert [
        (row["Submission A"], row["Submission B"], float(row["Score"]), float(row["Share of B"]))
        for row in rows
    ] == [(pair["a"], pair["b"], pair["score"], pair["share_b"]) for pair in teacher.report(essays)["pairs"]]
    assert [(row["Group"], row["Verdict"]) for row in rows] == [("1", ""), ("2", "Dismissed")]
    assert AuditEvent.objects.get(action="set.pairs_exported").actor == teacher.user
