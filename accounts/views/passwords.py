"""A player's own account, and forgotten passwords."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import addresses, nicknames, tasks
from accounts.access import player_of
from accounts.forms.base import refusals_shown_on, submitted
from accounts.forms.players import (
    ChangePasswordForm,
    ChoosePlayerForm,
    EmailForm,
    ForgottenPasswordForm,
    NewPasswordForm,
)
from accounts.models import Player
from accounts.services import passwords, players
from accounts.views.entering import sign_in

_NEW_PASSWORD_IS_SET = _(
    "Your new password is set. Your other devices are logged out, and any API tokens have ended."
)


def account(request: HttpRequest) -> HttpResponse:
    memberships = player_of(request).memberships.active().select_related("club")
    return render(request, "accounts/account.html", {"memberships": memberships})


def change_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request, submitted(request))
    if form.is_valid():
        players.set_email(player_of(request), form.cleaned_data["email"])
        messages.success(request, _("Your e-mail address is saved."))
        return redirect("account")
    return render(request, "form_page.html", {"form": form, "title": _("Your e-mail")})


@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, submitted(request))
    if form.is_valid():
        passwords.change_password(player_of(request), form.cleaned_data["new_password1"])
        update_session_auth_hash(request, player_of(request))
        messages.success(request, _NEW_PASSWORD_IS_SET)
        return redirect("account")
    return render(request, "accounts/change_password.html", {"form": form})


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(submitted(request)) if settings.SENDS_EMAIL else None
    if form and form.is_valid():
        tasks.email_reset_links.delay(form.cleaned_data["who"], request.LANGUAGE_CODE)
        messages.success(request, _("If that account has an e-mail address, a link is on its way."))
        return redirect("log-in")
    return render(request, "accounts/forgotten_password.html", {"form": form})


class ResetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm  # type: ignore[assignment]  # asks once, like signing up

    def form_valid(self, form: Any) -> HttpResponse:
        with refusals_shown_on(form):
            passwords.reset_password(form.player, form.cleaned_data["password"])
            sign_in(self.request, form.player)
            messages.success(self.request, _NEW_PASSWORD_IS_SET)
            return redirect("home")
        return self.form_invalid(form)


@never_cache
def site_players(request: HttpRequest) -> HttpResponse:
    if not player_of(request).is_operator:
        raise PermissionDenied
    context: dict[str, object] = {"players": nicknames.in_order(Player.objects.all())}
    if request.method == "POST":
        form = ChoosePlayerForm(request.POST)
        if not form.is_valid():
            raise Http404
        player = form.cleaned_data["player"]
        link = addresses.link_to_share(request, passwords.issue_reset_path(player))
        context |= {"chosen": player, "link": link}
    return render(request, "accounts/site_players.html", context)
