from django.urls import path

from plagcheck.web.review import deciding

urlpatterns = [
    path("sets/<uuid:set_id>/blind/", deciding.set_blind, name="set_blind"),
]
