from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form that failed the CSRF check: nearly always one opened before logging in."""
    return render(request, "stale_form.html", status=403)
