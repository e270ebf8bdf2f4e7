"""A club with a past: something of every app, and one member's names in all that can hold them."""

from datetime import timedelta
from decimal import Decimal
from types import SimpleNamespace

from django.utils import timezone

from accounts.models import Role
from accounts.services import claims, guests, wallets
from accounts.services.players import new_player
from api.services import make_token
from benchmarks.harness.people import make_member
from cash.services import running, sitting
from hands.services import archiving, sharing
from leagues.services import amending, calendars, publishing, seasons
from sheets.services import uploads
from tables.services import chat
from tests.helpers.archive import hands_of
from tests.helpers.browser import PASSWORD
from tests.helpers.games import act, deal, showdown, started
from tests.helpers.rooms import Desk
from tests.sheets.files import imported
from tournaments.services import directing, structures

NAMES = ("Żaneta", "Zanetka", "Zanet4", "Janina Wrona", "Lady J", "jw@example.org", "j@example.com")


def call_down(state):
    while not state.hand.play.finished:
        state = act(state, *state.hand.play.options().check_or_call())
    return state


def club_with_a_past(owner, time):
    club = owner.club
    darek, marta = make_member(club, "Darek", Role.DIRECTOR), make_member(club, "Marta")
    today = timezone.localdate(timezone=club.zone)
    dates = {"starts_on": today - timedelta(days=30), "ends_on": today + timedelta(days=30)}
    season = seasons.start_season(owner, name="Winter", scoring="place", **dates)
    zaneta = _from_guest_to_member(owner, today - timedelta(days=7))
    cast = SimpleNamespace(
        club=club, owner=owner, darek=darek, marta=marta, zaneta=zaneta, season=season
    )

    cast.tournament = started(owner, [zaneta, marta, darek], name="Żaneta’s birthday", bounty=10)
    directing.announce_to_tables(owner, cast.tournament, "Cake, from ŻANETA!")
    showdown(time, cast.tournament, zaneta, marta, darek)
    structures.save_structure(owner, "Żaneta turbo", cast.tournament.structure)

    cast.game = running.open_game(owner, name="At Żaneta's", table_size=4)
    for number, player in enumerate([zaneta, marta], start=1):
        sitting.sit_down(cast.game, player, number, 200)
    chat.say(cast.game.table.pk, zaneta.pk, "My cat is called Filemon", "1")
    chat.say(cast.game.table.pk, marta.pk, "nice hand żaneta", "2")
    folded = act(deal(time, cast.game.table), "fold")
    assert folded.hand.play.finished
    call_down(deal(time, cast.game.table))
    her_hands = hands_of(zaneta)
    for player in (zaneta, marta):
        sitting.leave(cast.game, player)
    archiving.archive_finished()

    desk = Desk.opened(owner, ["Żaneta", "Marta", "Gosia"], name="Kitchen table", bounty=5)
    desk.bust("Gosia", by=["Żaneta", "Marta"])
    desk.bust("Żaneta", by=["Marta"])
    assert desk.night.is_over

    wallets.grant(owner, marta, 50, "Bet won from Janina Wrona (jw@example.org)", key="1")
    amending.adjust(owner, season, marta, Decimal("1.5"), "Drove Żaneta home")
    amending.correct_result(owner, desk.night, zaneta, place=2, knockouts=2, reason="Zanetka says")
    closed = seasons.start_season(owner, name="Cup of Żaneta", **dates)
    seasons.close_season(owner, closed)
    publishing.publish(owner)
    publishing.set_public_name(zaneta, zaneta, "Lady J")
    uploads.keep(owner, "roster", "nickname\nŻaneta\n".encode())
    cast.share = sharing.share(zaneta, her_hands[-1])
    cast.calendar = calendars.make_link(zaneta)
    cast.token = make_token(zaneta, "Żaneta's laptop")
    return cast


def _from_guest_to_member(owner, day):
    guest = guests.add_guest(owner, "Zanet4")
    details = {"full_name": "Janina Wrona", "email": "jw@example.org"}
    guests.edit_details(owner, guest, nickname="Zanetka", **details)
    rows = f"{day},Last week,1,Zanetka,12.5\n{day},Last week,2,Marta,8"
    imported(owner, "results", f"date,tournament,place,nickname,points\n{rows}")
    invitation = claims.invite_guest(owner, guest)
    return claims.claim(invitation, new_player("Żaneta", PASSWORD, "j@example.com"))
