from collections.abc import Mapping

from django.http import HttpRequest

from accounts import nicknames

_STORED_LENGTH = 255  # of django-axes' column, and far more than any real key


def attempted_account(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """The account that a log-in counts against: changing the letter case buys no more tries."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return nicknames.key_of(typed)[:_STORED_LENGTH]
