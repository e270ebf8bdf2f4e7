"""Proposing a deal, and answering one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import back, club_view
from accounts.forms.base import refusals_shown_on, submitted
from accounts.models import Member
from engine.tournament.icm import icm_shares
from tournaments.forms.running import DealForm
from tournaments.prizes import prizes_to_play_for
from tournaments.services import deals
from tournaments.views.finding import tournament_or_404


@club_view()
def propose_deal(request: HttpRequest, me: Member, tournament_id: int) -> HttpResponse:
    tournament = tournament_or_404(me, tournament_id)
    deals.check_may_propose(tournament, me)
    seats = tournament.seats.filter(leaving=False).select_related("member").order_by("-stack")
    prizes = prizes_to_play_for(tournament)
    suggested = icm_shares([seat.stack for seat in seats], prizes)
    form = DealForm(zip(seats, suggested, strict=True), submitted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            deals.propose(tournament, me, form.cleaned_data["kind"], form.amounts())
            return redirect(seats.get(member=me).table)
    context = {"tournament": tournament, "form": form, "pool": sum(prizes)}
    return render(request, "tournaments/propose_deal.html", context)


@require_POST
@club_view()
def answer_deal(request: HttpRequest, me: Member, tournament_id: int, deal_id: int) -> HttpResponse:
    tournament = tournament_or_404(me, tournament_id)
    deal = get_object_or_404(tournament.deals, pk=deal_id)
    deals.answer(deal, me, accept=request.POST.get("answer") == "accept")
    return back(request, tournament.get_absolute_url())
