from django.urls import path

from plagcheck.web.overview import class_map, downloads, groups, landing, passages, search

urlpatterns = [
    path("sets/<uuid:set_id>/", landing.show, name="set"),
    path("sets/<uuid:set_id>/thresholds/", landing.set_thresholds, name="set_thresholds"),
    path("sets/<uuid:set_id>/map/", class_map.show, name="set_map"),
    path("sets/<uuid:set_id>/map/cells/", class_map.cells, name="set_map_cells"),
    path("sets/<uuid:set_id>/search/", search.show, name="set_search"),
    path("sets/<uuid:set_id>/pairs.csv", downloads.pairs, name="set_pairs_csv"),
    path("sets/<uuid:set_id>/matrix.csv", downloads.matrix, name="set_matrix_csv"),
    path("pairs/<uuid:pair_id>/group/", groups.show, name="group"),
    path("pairs/<uuid:pair_id>/group/decide/", groups.decide, name="group_decide"),
    path("common-passages/<uuid:passage_id>/", passages.show, name="common_passage"),
    path("common-passages/<uuid:passage_id>/rule/", passages.rule, name="rule"),
    path("rulings/<uuid:ruling_id>/undo/", passages.undo, name="undo_ruling"),
]
