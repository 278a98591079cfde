"""The class map: the heat map, which a script draws from `cells`, and the graph of groups."""

from uuid import UUID

import orjson
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.services import queue, status
from plagcheck.services.overview import matrix
from plagcheck.services.paging import Described
from plagcheck.services.viewing import Viewer
from plagcheck.web.overview import charts, forms
from plagcheck.web.requests import Request

GRAPHS_TO_A_PAGE = 12
ROW, COLUMN = UUID(int=1), UUID(int=2)  # the script puts a cell's own ids in their place


@require_safe
def show(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    current = status.of(document_set)
    viewer = Viewer(request.user, document_set)
    groups = sorted(queue.groups(document_set), key=lambda group: -len(group.members))
    graphs = Described(groups, lambda some: charts.graphs(viewer, some))
    context = {
        "set": document_set,
        "status": current,
        "graphs": forms.page(request, graphs, size=GRAPHS_TO_A_PAGE),
        "script": {
            "cells": reverse("set_map_cells", args=[set_id]),
            "pair": reverse("pair_between", args=[set_id, ROW, COLUMN]),
            "placeholders": [ROW, COLUMN],
            "widest": matrix.WIDEST,
            "words": {
                "pair": _("{a} and {b}: word likeness {cosine}"),
                "listed": _("in the queue"),
                "itself": _("{a}: the same submission"),
                "pooled": _("Several pairs; the highest word likeness is {cosine}. Choose it to zoom in."),
                "whole": _("All {total} submissions"),
                "part": _("Rows {rows} and columns {columns} of {total}"),
                "failed": _("The map could not be loaded. Check the connection and reload the page."),
            },
        },
    }
    return render(request, "overview/map.html", context)


@require_safe
def cells(request: Request, set_id: UUID) -> HttpResponse:
    viewer = Viewer(request.user, access.document_set(request.user, set_id))
    try:
        body = window(matrix.Matrix(viewer), **forms.given(forms.MapWindow(request.GET)))
    except Refused as refusal:
        body = {"problem": str(refusal)}
    return HttpResponse(orjson.dumps(body), content_type="application/json")


def window(
    cosines: matrix.Matrix, row: int = 0, column: int = 0, size: int = matrix.MOST_CELLS, name: str = ""
) -> dict[str, object]:
    """Given a name, the window around that student and their closest classmate."""
    found = cosines.closest(name) if name else None
    if found:
        row, column = (max(0, place - size // 2) for place in found)
    return vars(cosines.window(row, column, size)) | {"found": found}
