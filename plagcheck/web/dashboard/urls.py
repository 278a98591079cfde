from django.urls import path

from plagcheck.web.dashboard import case_pages, charts, oversight, student_pages

urlpatterns = [
    path("", case_pages.queue, name="dashboard"),
    path("cases/<uuid:case_id>/", case_pages.case, name="case"),
    path("cases/<uuid:case_id>/assign/", case_pages.assign, name="assign_case"),
    path("cases/<uuid:case_id>/comment/", case_pages.comment, name="comment_on_case"),
    path("cases/<uuid:case_id>/close/", case_pages.close, name="close_case"),
    path("cases/<uuid:case_id>/reopen/", case_pages.reopen, name="reopen_case"),
    path("students/", student_pages.students, name="students"),
    path("students/<uuid:student_id>/", student_pages.student, name="student"),
    path("students/<uuid:student_id>/with/<uuid:other_id>/", student_pages.student, name="student_with"),
    path("submissions/<uuid:submission_id>/student/", student_pages.link_student, name="link_student"),
    path("recurring/", student_pages.recurring, name="recurring"),
    path("charts/", charts.charts, name="charts"),
    path("courses/", oversight.all_courses, name="all_courses"),
    path("health/", oversight.health_page, name="health"),
    path("health/sets/<uuid:set_id>/retry/", oversight.retry, name="retry_from_health"),
    path("audit/", oversight.audit, name="audit"),
    path("audit.csv", oversight.audit_csv, name="audit_csv"),
]
