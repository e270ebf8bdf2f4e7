from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.access import player_of
from accounts.forms.base import refusals_shown_on, submitted
from accounts.forms.players import OwnPasswordForm
from accounts.refusals import Refused
from privacy import download, erasing, obstacles


@require_GET
@never_cache
def download_data(request: HttpRequest) -> HttpResponseBase:
    try:
        content = download.zipped_data(player_of(request))
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("account")
    disposition = content_disposition_header(True, f"kareta-{timezone.now():%Y-%m-%d}.zip")
    return StreamingHttpResponse(
        content, content_type="application/zip", headers={"Content-Disposition": disposition}
    )


@never_cache
def delete_account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = OwnPasswordForm(request, submitted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            erasing.delete_account(player)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("log-in")
    context = {"form": form, "obstacles": obstacles.in_the_way_of(player)}
    return render(request, "privacy/delete_account.html", context)
