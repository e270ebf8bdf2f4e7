"""Counting chips, and ending the night in a deal."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.access import club_view
from accounts.forms.base import refusals_shown_on
from accounts.models import Member, Role
from accounts.refusals import Refused
from rooms.field import Field
from rooms.forms import FiguresForm
from rooms.services import results
from rooms.views.taps import desk_of, night_or_404, tap_of
from tournaments.floor.negotiating import shares_by
from tournaments.models import Deal
from tournaments.prizes import prizes_to_play_for


@club_view(Role.DIRECTOR)
def deal(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    tournament = night_or_404(me, night_id)
    if not tournament.is_running:
        return redirect(desk_of(tournament))
    kind = Deal.Kind.CHIPS if request.GET.get("by") == Deal.Kind.CHIPS else Deal.Kind.ICM
    here = f"{request.path}?by={kind}"
    counts = {entry: entry.counted_chips for entry in Field(tournament).playing}
    counting = FiguresForm(_sent(request, "count"), counts, least=1, prefix="chips")
    if counting.is_valid():
        with refusals_shown_on(counting):
            results.count_chips(tap_of(request, me, tournament), counting.by_entry())
            return redirect(f"{here}#shares")

    prizes = prizes_to_play_for(tournament)
    context = {"tournament": tournament, "counting": counting, "prizes": prizes, "kind": kind}
    if all(counts.values()):
        leaders = sorted(counts, key=lambda entry: (-(entry.counted_chips or 0), entry.member_id))
        stacks = [entry.counted_chips or 0 for entry in leaders]
        shares = dict(zip(leaders, shares_by(kind, stacks, prizes), strict=True))
        # The form keeps the count that its figures were for, even when it comes back with an error.
        count = request.POST.get("counts", results.mark_of_count(counts))
        sharing = FiguresForm(_sent(request, "share"), shares, least=0, prefix="share")
        if sharing.is_valid():
            try:
                results.make_deal(tap_of(request, me, tournament), sharing.by_entry(), count)
                return redirect(desk_of(tournament))
            except Refused as refusal:
                if refusal.code == "recounted":  # the figures sent are not worth keeping
                    messages.error(request, refusal.message)
                    return redirect(here)
                sharing.add_error(None, refusal.message)
        context |= {"sharing": sharing, "count": count, "counted": sum(stacks), "pool": sum(prizes)}
        context["over_first_prize"] = max(shares.values()) > max(prizes)
    return render(request, "rooms/deal.html", context)


def _sent(request: HttpRequest, button: str) -> QueryDict | None:
    return request.POST if button in request.POST else None
