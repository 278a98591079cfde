from django.urls import path

from plagcheck.web.review import deciding, pairs, submissions

urlpatterns = [
    path("pairs/<uuid:pair_id>/", pairs.show, name="pair"),
    path("pairs/<uuid:pair_id>/passages/", deciding.set_aside, name="pair_set_aside"),
    path("pairs/<uuid:pair_id>/report.pdf", pairs.report, name="pair_report"),
    path("pairs/<uuid:pair_id>/copy-<str:side>.pdf", pairs.report, name="pair_student_copy"),
    path("sets/<uuid:set_id>/between/<uuid:a_id>/<uuid:b_id>/", pairs.between, name="pair_between"),
    path("sets/<uuid:set_id>/blind/", deciding.set_blind, name="set_blind"),
    path("submissions/<uuid:submission_id>/", submissions.show, name="submission"),
]
