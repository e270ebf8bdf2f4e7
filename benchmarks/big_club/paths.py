"""What is timed: the usual requests, and the worst that could be thought of."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import Member
from hands.models import ArchivedHand
from stats.leaderboards import BOARDS

_LEAGUE_ROUTES = ("league", "public-standings", "public-results", "public-json")


def of_hands(owner: Member) -> list[str]:
    club, me = owner.club, owner.pk
    pages = f"/clubs/{club.slug}"
    middle = _middle_hand(owner)
    top_pot = ArchivedHand.objects.filter(club=club).order_by("-pot")[0].pot
    tournament = club.tournaments.order_by("pk")[0]
    today = timezone.localdate()
    a_year = f"since={today - timedelta(days=700)}&until={today - timedelta(days=335)}"
    searches = [
        "",
        f"after={middle.pk}",
        "sort=oldest",
        "sort=biggest",
        f"sort=biggest&after={middle.pk}",
        "sort=biggest&night=on",
        f"sort=biggest&{a_year}",
        f"sort=biggest&since={today - timedelta(days=30)}",
        "sort=biggest&game=cash&showdown=no",
        f"member={me}",
        f"member={me}&sort=biggest",
        f"member={me}&min_pot={top_pot + 1}",
        f"game=tournament-{tournament.pk}&member={me}&sort=biggest",
        f"{a_year}&showdown=yes",
        "min_pot=200",
        f"min_pot={top_pot // 2}",
        f"min_pot={top_pot + 1}",
        "max_pot=1",
        "max_pot=200&showdown=yes&game=cash",
        f"min_pot={top_pot // 2}&showdown=no&game=cash",
    ]
    return [f"{pages}/hands/{middle.pk}/", *(f"{pages}/hands/?{each}" for each in searches)]


def of_stats(owner: Member) -> list[str]:
    club, today = owner.club, timezone.localdate()
    player = f"players/{owner.pk}/"
    boards = ("wins", "tournament_net", "average_finish", "cash_net", "aggression_frequency")
    pages = [
        *(f"?board={board}&" for board in boards),
        *("records/?", f"{player}?", f"{player}rivals/?"),
        f"{player}rivals/{club.members.exclude(pk=owner.pk)[0].pk}/?",
    ]
    scopes = [
        "",
        f"season={club.seasons.order_by('starts_on')[1].pk}",
        f"since={today - timedelta(days=1500)}&until={today - timedelta(days=40)}",
    ]
    stats = [f"stats/{page}{scope}" for page in pages for scope in scopes]
    return [f"/clubs/{club.slug}/{path}" for path in stats]


def of_the_league(owner: Member) -> list[str]:
    club = owner.club
    season = club.seasons.order_by("starts_on")[1]
    return [
        *(reverse(route, args=[club.slug]) for route in _LEAGUE_ROUTES),
        reverse("season-tournaments", args=[club.slug, season.pk]),
        reverse("season-player", args=[club.slug, season.pk, owner.pk]),
    ]


def of_the_api(owner: Member) -> list[str]:
    club, me = owner.club, owner.pk
    rival = club.members.exclude(pk=me)[0].pk
    tournament = club.tournaments.order_by("pk")[0].pk
    season = club.seasons.order_by("starts_on")[1].pk
    hand = _middle_hand(owner).pk
    of_player = ("stats/", f"stats/?season={season}", "results/", "profit/", "rivals/")
    of_tournament = ("", "structure/", "standings/", "results/")
    searches = ("", "ordering=-pot", f"member={me}&ordering=-pot", f"season={season}&showdown=true")
    paths = [
        *("members/", "members/?format=csv", "tournaments/", "cash-games/", "seasons/"),
        *(f"members/{me}/{part}" for part in (*of_player, f"rivals/{rival}/")),
        *(f"tournaments/{tournament}/{part}" for part in of_tournament),
        *(
            f"seasons/{season}/{part}"
            for part in ("standings/", "standings/?format=csv", "results/")
        ),
        *(f"leaderboards/{board}/" for board in BOARDS),
        *(f"leaderboards/vpip/?season={season}", "records/", "totals/", "statement/"),
        *(f"hands/?{search}" for search in searches),
        *(f"hands/{hand}/", f"hands/{hand}/proof/"),
    ]
    return [f"/api/v1/clubs/{club.slug}/{path}" for path in paths]


def _middle_hand(owner: Member) -> ArchivedHand:
    hands = ArchivedHand.objects.filter(club=owner.club)
    return hands.get(pk=hands.count() // 2)
