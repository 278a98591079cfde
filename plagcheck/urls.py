from django.urls import include, path

from plagcheck.admin import site
from plagcheck.api import api

urlpatterns = [
    path("", include("plagcheck.web.courses")),
    path("", include("plagcheck.web.deleting")),
    path("", include("plagcheck.web.files")),
    path("", include("plagcheck.web.health")),
    path("", include("plagcheck.web.history")),
    path("", include("plagcheck.web.matching")),
    path("", include("plagcheck.web.overview.urls")),
    path("", include("plagcheck.web.people.urls")),
    path("", include("plagcheck.web.review.urls")),
    path("", include("plagcheck.web.school")),
    path("", include("plagcheck.web.sets")),
    path("dashboard/", include("plagcheck.web.dashboard.urls")),
    path("api/v1/", api.urls),
    path("repair/", site.urls),
]
