from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from plagcheck.models import User
from plagcheck.services import invitations


class JoinForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitations.find(secret)
    if invitation is None:
        return render(request, "people/link_expired.html", status=404)
    form = JoinForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        invitations.accept(invitation, user)
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect("home")
    return render(request, "people/join.html", {"form": form, "invitation": invitation})
