"""Finished tournaments, written straight into the database."""

from datetime import date, datetime, time

from accounts.models import ChipAccount
from accounts.services.guests import find_or_add_guest
from leagues.standings import table as season_table
from tournaments.models import Entry


def season_of(club, formula="field - place + 1", **rules):
    terms = {"name": "2025", "starts_on": date(2025, 1, 1), "ends_on": date(2025, 12, 31)}
    return club.seasons.create(scoring="formula", formula=formula, **terms | rules)


def night(club, day, *finishers, **terms):
    """`day` is in January 2025 unless it is a moment. A finisher is a name, or (name, columns)."""
    if not isinstance(day, datetime):
        day = datetime.combine(date(2025, 1, day), time(20), club.zone)
    usual = {"name": f"Night {day.day}", "status": "finished", "entry_count": len(finishers)}
    tournament = club.tournaments.create(
        created_by=club.members.earliest("pk"),
        prize_account=ChipAccount.objects.create(club=club, kind="prize_pool"),
        bounty_account=ChipAccount.objects.create(club=club, kind="bounty_pool"),
        **{"started_at": day, "ended_at": day} | usual | terms,
    )
    # The last to finish entered first, as someone who re-enters does.
    for place, finisher in reversed(list(enumerate(finishers, 1))):
        name, columns = (finisher, {}) if isinstance(finisher, str) else finisher
        Entry.objects.create(
            tournament=tournament,
            member=find_or_add_guest(club, name),
            **{"status": "out", "place": place} | columns,
        )
    return tournament


def rows(season, *columns):
    columns = columns or ("rank", "nickname", "points")
    return [tuple(getattr(row, name) for name in columns) for row in season_table(season).standings]
