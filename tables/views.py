from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import club_view
from accounts.models import Member, Role
from tables.hosts import games_of, host_of
from tables.models import ChatLine
from tables.services import chat, faults


@club_view()
def table(request: HttpRequest, me: Member, table_id: int) -> HttpResponse:
    table = get_object_or_404(me.club.tables, pk=table_id)
    if not games_of([table])[table.pk].is_open_to(me.pk):
        raise Http404
    host = host_of(table)
    context = {"table": table, "chat_length": ChatLine.MAX_LENGTH, "mute_hours": chat.MUTE_HOURS}
    return render(request, host.table_template, context | host.table_context(table, me))


@require_POST
@club_view(Role.DIRECTOR)
def void_hand(request: HttpRequest, me: Member, table_id: int) -> HttpResponse:
    table = get_object_or_404(me.club.tables, pk=table_id)
    faults.void_stuck_hand(me, table)
    return redirect(table)
