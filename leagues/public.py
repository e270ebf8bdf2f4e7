"""All that the public may know of a season. The JSON is this, and the public pages show this."""

from datetime import date, datetime

import msgspec
from django.core.cache import cache
from django.db.models import Count, Max

from leagues.models import PublicName, Season
from leagues.public_names import public_names
from leagues.standings import table
from tournaments.models import Tournament

_KEPT_SECONDS = 60


class SeasonHead(msgspec.Struct):
    id: int
    name: str
    starts_on: date
    ends_on: date
    closed: bool


class Rules(msgspec.Struct):
    formula: str
    best_results: int | None
    min_games: int
    tie_breaks: list[str]


class Row(msgspec.Struct):
    rank: int
    player: int
    name: str
    points: float
    adjustment: float
    games: int
    wins: int
    knockouts: int
    qualified: bool
    movement: int | None


class Finish(msgspec.Struct, gc=False):
    place: int
    player: int
    name: str
    knockouts: int
    points: float


class Night(msgspec.Struct):
    name: str
    started_at: datetime
    field: int
    weight: float
    results: list[Finish]


class Document(msgspec.Struct):
    club: str
    seasons: list[SeasonHead]
    season: SeasonHead | None = None
    rules: Rules | None = None
    standings: list[Row] = []
    tournaments: list[Night] = []
    """Newest first."""


def encoded(season: Season, seasons: list[Season]) -> bytes:
    """Anyone can ask as often as they like, so it is kept until something has happened."""
    key, stamp = f"league:public:{season.pk}", _stamp(season)
    kept_for, document = cache.get(key, (None, b""))
    if kept_for != stamp:
        document = msgspec.json.encode(_document(season, seasons))
        cache.set(key, (stamp, document), _KEPT_SECONDS)
    return bytes(document)


def _stamp(season: Season) -> tuple[object, ...]:
    """Whatever an admin does is logged. Anything that this misses shows within the minute."""
    club = season.club
    finished = club.tournaments.filter(status=Tournament.Status.FINISHED, practice=False)
    names = PublicName.objects.filter(member__club=club)
    return club.log.aggregate(Max("pk")), finished.count(), names.aggregate(Max("pk"), Count("pk"))


def _document(season: Season, seasons: list[Season]) -> Document:
    made, names, zone = table(season), public_names(season.club), season.club.zone
    standings = [
        Row(
            row.rank,
            row.member_id,
            names[row.member_id],
            float(row.points),
            float(row.adjustment),
            row.games,
            row.wins,
            row.knockouts,
            row.qualified,
            row.movement,
        )
        for row in made.standings
    ]
    nights = [
        Night(
            event.name,
            event.held_at.astimezone(zone).replace(microsecond=0),
            event.field,
            float(event.weight),
            [
                Finish(place, member_id, names[member_id], knockouts, float(points))
                for member_id, place, knockouts, points, _fault in event.results
            ],
        )
        for event in reversed(made.events)
    ]
    rules = Rules(season.formula_in_force, season.best_results, season.min_games, season.tie_breaks)
    heads = [_head(each) for each in seasons]
    return Document(season.club.name, heads, _head(season), rules, standings, nights)


def _head(season: Season) -> SeasonHead:
    return SeasonHead(season.pk, season.name, season.starts_on, season.ends_on, season.is_closed)
