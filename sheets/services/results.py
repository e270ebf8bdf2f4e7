"""Bringing past results in, as finished tournaments that touch no wallet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, time
from statistics import mode
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import directory, nicknames
from accounts.access import require_role
from accounts.models import ChipAccount, Club, Member, Role
from accounts.refusals import Refused
from accounts.services.guests import find_or_add_guests
from accounts.services.members import lock_roster
from realtime.announcing import announce
from realtime.feed import Topic
from sheets import deeds
from sheets.formats.night import Result
from sheets.nights import finished_nights
from sheets.plans import Plan
from tables.models import Seat
from tournaments.models import Entry, Tournament

MAX_IMPORTED = 5000
MAX_ROWS_DURING_PLAY = 2000
_FINISH_IS_UNIQUE_FROM = 3
_FIGURES = {name: name for name in ("place", "prize", "rebuys", "knockouts", "points")}
_FIGURES["paid"] = "total_paid"
_SUMMARY = ["entry_count", "buy_in", "prize_pool", "prizes", "unit"]
# A sheet gives no hour. At noon the date survives a change of the club's time zone.
_HOUR = time(12)


class _Change(NamedTuple):
    results: list[Result]
    existing: Tournament | None


def plan_results(club: Club, results: list[Result]) -> Plan:
    return _compare(club, results, replace=True)[0]


@transaction.atomic
def import_results(director: Member, results: list[Result], *, replace: bool = False) -> Plan:
    """A tournament imported before is left as it is, unless it differs and ``replace`` is set."""
    require_role(director, Role.DIRECTOR)
    # Two imports of one file take turns, so the second finds what the first has added.
    lock_roster(director.club_id)
    plan, changes = _compare(director.club, results, replace=replace)
    if replace:
        plan.updated, plan.differing = plan.differing, []
    if changes:
        _require_quiet_site(sum(len(change.results) for change in changes))
        _write(director, changes)
        deeds.IMPORTED_RESULTS.by(director, added=len(plan.added), replaced=len(plan.updated))
        announce(Topic("club", director.club_id))
    return plan


@transaction.atomic
def remove_imported(director: Member, tournament_id: int) -> None:
    require_role(director, Role.DIRECTOR)
    lock_roster(director.club_id)
    imported = director.club.tournaments.filter(venue=Tournament.Venue.SHEET)
    if tournament := imported.filter(pk=tournament_id).first():
        date = timezone.localdate(tournament.started_at, director.club.zone)
        deeds.REMOVED_IMPORT.by(director, name=tournament.name, date=date.isoformat())
        accounts = [tournament.prize_account_id, tournament.bounty_account_id]
        tournament.delete()
        ChipAccount.objects.filter(pk__in=accounts).delete()
        announce(Topic("club", director.club_id))


def _compare(club: Club, results: list[Result], *, replace: bool) -> tuple[Plan, list[_Change]]:
    plan, changes = Plan(), []
    known, nights, stored = directory.by_nickname(club), finished_nights(club), _stored(club)
    keys = {name: nicknames.key_of(name) for name in {each.nickname for each in results}}
    members = {name: known[key].pk if key in known else None for name, key in keys.items()}
    named = {result.night for result in results}
    # The same finish on the same day is the same tournament, whatever the sheet now calls it.
    renamed = {
        (each.date, frozenset(row[:2] for row in stored[each.tournament.pk])): each
        for key, each in nights.items()
        if key not in named and len(stored.get(each.tournament.pk, ())) >= _FINISH_IS_UNIQUE_FROM
    }
    for night in _by_night(club, results):
        date, name = night[0].date, night[0].tournament
        label = name if name == date.isoformat() else f"{name} ({date})"
        finish = frozenset((members[result.nickname], result.place) for result in night)
        found = nights.get(night[0].night) or renamed.pop((date, finish), None)
        existing = found.tournament if found else None
        if existing is None:
            plan.added.append(label)
            changes.append(_Change(night, None))
        elif existing.venue != Tournament.Venue.SHEET:
            plan.played_here.append(label)
        elif _is_same(night, members, existing, stored[existing.pk]):
            plan.unchanged.append(label)
        else:
            plan.differing.append(label)
            if replace:
                changes.append(_Change(night, existing))
    if len(stored) + len(plan.added) > MAX_IMPORTED:
        raise Refused("too_many", _("A club can have %d imported tournaments.") % MAX_IMPORTED)
    names = (result.nickname for change in changes for result in change.results)
    plan.new_guests = [name for name in dict.fromkeys(names) if not members[name]]
    return plan, changes


def _by_night(club: Club, results: list[Result]) -> list[list[Result]]:
    nights = defaultdict(list)
    for result in results:
        nights[result.night].append(result)
    for first, *_others in nights.values():
        if first.date > timezone.localdate(timezone=club.zone):
            message = _("%(name)s is dated %(date)s, which is still to come. Check the date.")
            raise Refused("to_come", message % {"name": first.tournament, "date": first.date})
    return list(nights.values())


def _stored(club: Club) -> dict[int, list[tuple[object, ...]]]:
    entries = Entry.objects.filter(tournament__club=club, tournament__venue=Tournament.Venue.SHEET)
    stored = defaultdict(list)
    for tournament_id, *figures in entries.values_list("tournament", "member", *_FIGURES):
        stored[tournament_id].append(tuple(figures))
    return stored


def _is_same(
    night: list[Result],
    members: dict[str, int | None],
    existing: Tournament,
    stored: list[tuple[object, ...]],
) -> bool:
    given = Counter((members[result.nickname], *_figures(result).values()) for result in night)
    same_unit = night[0].unit in ("", existing.unit)
    return given == Counter(stored) and night[0].field_size == existing.entry_count and same_unit


def _figures(result: Result) -> dict[str, object]:
    return {column: getattr(result, name) for column, name in _FIGURES.items()}


def _require_quiet_site(rows: int) -> None:
    """SQLite has one writer at a time, so every table would stand still until the import ended."""
    if rows > MAX_ROWS_DURING_PLAY and connection.vendor == "sqlite" and Seat.objects.exists():
        message = _(
            "People are playing on this site, and so long an import would hold them up. "
            "Try again when they have finished, or import %d rows at a time."
        )
        raise Refused("site_busy", message % MAX_ROWS_DURING_PLAY)


def _write(director: Member, changes: list[_Change]) -> None:
    names = (result.nickname for change in changes for result in change.results)
    members = find_or_add_guests(director.club, names)
    new = _new_tournaments(director, [each.results[0] for each in changes if not each.existing])
    nights = [(change.existing or next(new), change.results) for change in changes]
    for tournament, results in nights:
        _summarise(tournament, results)
    replaced = [change.existing for change in changes if change.existing]
    for tournament in replaced:
        tournament.entries.all().delete()
        tournament.save(update_fields=_SUMMARY)
    Tournament.objects.bulk_create([each for each, _results in nights if not each.pk], 200)
    entries = (
        Entry(
            tournament_id=tournament.pk,
            member_id=members[result.nickname].pk,
            status=Entry.Status.OUT,
            **_figures(result),
        )
        for tournament, results in nights
        # Last place first, as in a night that is played: a re-entry is the later entry.
        for result in reversed(results)
    )
    Entry.objects.bulk_create(entries, 1000)


def _new_tournaments(director: Member, winners: list[Result]) -> Iterator[Tournament]:
    prize_accounts, bounty_accounts = (
        ChipAccount.objects.bulk_create(
            ChipAccount(club=director.club, kind=kind) for _winner in winners
        )
        for kind in (ChipAccount.Kind.PRIZE_POOL, ChipAccount.Kind.BOUNTY_POOL)
    )
    for winner, prizes, bounties in zip(winners, prize_accounts, bounty_accounts, strict=True):
        held_at = datetime.combine(winner.date, _HOUR, director.club.zone)
        yield Tournament(
            club=director.club,
            created_by=director,
            name=winner.tournament,
            venue=Tournament.Venue.SHEET,
            status=Tournament.Status.FINISHED,
            starts_at=held_at,
            started_at=held_at,
            ended_at=held_at,
            entries_closed=True,
            late_levels=0,
            second_chance=Tournament.SecondChance.NONE,
            prize_account=prizes,
            bounty_account=bounties,
        )


def _summarise(tournament: Tournament, results: list[Result]) -> None:
    tournament.entry_count = results[0].field_size
    tournament.unit = results[0].unit or tournament.unit
    tournament.buy_in = mode(result.buy_in for result in results)
    tournament.prizes = [result.prize for result in results if result.prize]
    tournament.prize_pool = sum(tournament.prizes) or sum(result.total_paid for result in results)
