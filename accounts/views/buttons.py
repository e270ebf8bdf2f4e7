from collections.abc import Callable
from typing import Protocol, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts.access import back, club_view
from accounts.models import Member


class _HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


Game = TypeVar("Game", bound=_HasPage)


def member_button(
    find: Callable[..., Game], service: Callable[[Game, Member], None], done: StrOrPromise = ""
) -> Callable[..., HttpResponse]:
    """A view that hands a service the member and the game in its route, and goes back."""

    @require_POST
    @club_view()
    def press(request: HttpRequest, me: Member, /, **route: int) -> HttpResponse:
        game = find(me, **route)
        service(game, me)
        messages.success(request, done)  # an empty one is not shown
        return back(request, game.get_absolute_url())

    return press
