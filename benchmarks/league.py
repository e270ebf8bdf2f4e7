"""How fast a large season's pages answer: ``python -m benchmarks.league``."""

import argparse
import random
import time
from datetime import UTC, date, datetime, timedelta
from statistics import median, quantiles
from typing import TYPE_CHECKING

from benchmarks.harness.installation import DATABASES, installation

if TYPE_CHECKING:
    from accounts.models import Member
    from leagues.models import Season

MEMBERS, TOURNAMENTS, FIELD, REQUESTS = 500, 150, 50, 40
FORMULA = "10 * sqrt(field / place) * (1 + log(buy_in) / 10) + knockouts - rebuys"
PAGES = {"Standings": "league", "Public JSON": "public-json", "Public page": "public-standings"}


def large_season() -> tuple["Member", "Season"]:
    from accounts.models import ChipAccount
    from accounts.services.clubs import found_club
    from benchmarks.harness.people import make_member, make_player
    from leagues.services import publishing, seasons
    from tournaments.models import Entry

    chance, owner = random.Random(1), found_club(make_player("Olga"), "Large Club")
    club = owner.club
    people = [owner, *(make_member(club, f"Player {number}") for number in range(1, MEMBERS))]
    for number in range(TOURNAMENTS):
        tournament = club.tournaments.create(
            name=f"Night {number + 1}",
            created_by=owner,
            status="finished",
            started_at=datetime(2025, 1, 1, 20, tzinfo=UTC) + timedelta(days=2 * number),
            entry_count=FIELD,
            buy_in=chance.choice([500, 1000, 2000]),
            prize_account=ChipAccount.objects.create(club=club, kind="prize_pool"),
            bounty_account=ChipAccount.objects.create(club=club, kind="bounty_pool"),
        )
        Entry.objects.bulk_create(
            Entry(
                tournament=tournament,
                member=member,
                status="out",
                place=place,
                knockouts=chance.randrange(3),
                rebuys=chance.randrange(2),
            )
            for place, member in enumerate(chance.sample(people, FIELD), 1)
        )
    publishing.publish(owner)
    dates = {"starts_on": date(2025, 1, 1), "ends_on": date(2025, 12, 31)}
    rules = {"scoring": "formula", "formula": FORMULA, "best_results": 10, "min_games": 8}
    return owner, seasons.start_season(owner, name="2025", **dates, **rules)


def measure() -> None:
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse

    from config.server import tune_interpreter
    from leagues import public, standings
    from leagues.services import seasons

    tune_interpreter()
    with transaction.atomic():
        owner, season = large_season()
    assert owner.player
    client = Client(headers={"Host": "localhost"})
    client.force_login(owner.player, "django.contrib.auth.backends.ModelBackend")

    def report(label: str, route: str, *, kept: bool = False) -> None:
        path, spent, cpu = reverse(route, args=[owner.club.slug]), [], []
        for _ in range(REQUESTS + 1):
            if not kept:
                public.encoded.forget()
                standings.kept_table.forget()
            began, cpu_began = time.perf_counter(), time.process_time()
            if (status := client.get(path).status_code) != 200:
                raise SystemExit(f"{path} answered {status}.")
            spent.append(1000 * (time.perf_counter() - began))
            cpu.append(1000 * (time.process_time() - cpu_began))
        p50, p95 = median(spent[1:]), quantiles(spent[1:], n=20)[-1]
        print(f"{label:<28} p50 {p50:4.0f} ms, p95 {p95:4.0f} ms, CPU {median(cpu):4.0f} ms")

    for label, route in PAGES.items():
        report(label, route, kept=True)
        report(f"{label}, after a change", route)
    seasons.close_season(owner, season)
    report("Standings, after closing", "league")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    with installation(parser.parse_args().database):
        measure()


if __name__ == "__main__":
    main()
