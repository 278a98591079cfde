from django.contrib.auth import views as auth_views
from django.urls import path

from plagcheck.web.people import signing_in

urlpatterns = [
    path("sign-in/", auth_views.LoginView.as_view(template_name="people/sign_in.html"), name="sign_in"),
    path("sign-out/", auth_views.LogoutView.as_view(), name="sign_out"),
    path("join/<str:secret>/", signing_in.join, name="join"),
]
