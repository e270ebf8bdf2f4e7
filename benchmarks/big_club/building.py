"""Five years of a large club, stored by the archive's own code.

Playing a million hands would take hours, so a few thousand that bots played are dealt again and
again to different members. A tenth of each table's hands go through the archive and the stats, and
the database copies their rows nine times. The stats have as many rows either way.
"""

import secrets
from datetime import date, datetime, timedelta
from itertools import count
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import ChipAccount, Member, Reason
from accounts.services.clubs import found_club
from accounts.services.ledger import Payment, pay
from backups import sequences
from benchmarks.harness.people import make_member, make_player
from cash.models import CashGame
from engine import bots
from engine.cards import DECK, Cards
from engine.dealing import run_board, start_hand
from engine.history import History
from engine.stakes import Setup, Stakes
from hands.models import ArchivedHand, Participation
from hands.record import Record
from hands.services import archiving
from leagues.services import publishing, seasons
from tables.hosts import games_of
from tables.models import LiveHand, Table
from tournaments.models import Entry, Tournament

SEATS = 6
_YEARS = 5
_DISTINCT_HANDS = 3000
_HANDS_A_CASH_GAME = 200
_FIELD, _HANDS_A_TOURNAMENT_TABLE = 54, 100
_TOURNAMENT_EVERY = 5  # games
_COPIES = 10
_SEASON: dict[str, Any] = {
    "scoring": "formula",
    "formula": "10 * sqrt(field / place) * (1 + log(buy_in) / 10) + knockouts - rebuys",
    "best_results": 10,
    "min_games": 8,
}


class Builder:
    def __init__(self, members: int) -> None:
        self._random = Random(1)
        self._ids = count(_COPIES, _COPIES)
        self._played = [self._play() for _ in range(_DISTINCT_HANDS)]
        self.owner = found_club(make_player("Host"), "Big Club", "Europe/Warsaw")
        self._club = self.owner.club
        self._members = [make_member(self._club, f"Member {n}") for n in range(1, members)]
        self._club.shows_style = True
        self._club.save()

    def build(self, hands: int) -> None:
        """The owner plays in every game, and is the worst case for a player's pages."""
        tournament_hands = _FIELD // SEATS * _HANDS_A_TOURNAMENT_TABLE
        a_round = tournament_hands + (_TOURNAMENT_EVERY - 1) * _HANDS_A_CASH_GAME
        games = -(-hands // a_round) * _TOURNAMENT_EVERY
        span, now = timedelta(days=365 * _YEARS), timezone.now()
        for number in range(games):
            add = self._cash_game if number % _TOURNAMENT_EVERY else self._tournament
            with transaction.atomic():
                add(now - span * (1 - number / games))
        for year in range(now.year - _YEARS, now.year + 1):
            dates = {"starts_on": date(year, 1, 1), "ends_on": date(year, 12, 31)}
            seasons.start_season(self.owner, name=str(year), **dates, **_SEASON)
        publishing.publish(self.owner)
        sequences.advance_to({LiveHand._meta.db_table: next(self._ids)})
        if connection.vendor == "postgresql":  # as autovacuum would have, over the years
            connection.cursor().execute("VACUUM ANALYZE")

    def _play(self) -> tuple[History, Cards]:
        deck = tuple(self._random.sample(DECK, len(DECK)))
        stacks = tuple(self._random.randint(1000, 20_000) for _ in range(SEATS))
        hand = start_hand(Setup(Stakes(50, 100), stacks), deck)
        while not hand.finished:
            view = bots.view_of_turn(hand)
            hand.act(view.options.player, bots.decide(view, self._random.random()))
            run_board(hand, deck)
        return History.of(hand), deck

    def _draw(self, players: int) -> list[Member]:
        return [self.owner, *self._random.sample(self._members, players - 1)]

    def _account(self, kind: str) -> ChipAccount:
        return self._club.chip_accounts.create(kind=kind)

    def _cash_game(self, at: datetime) -> None:
        game = self._club.cash_games.create(
            name="Cash", opened_by=self.owner, account=self._account("table"), closed_at=at
        )
        self._table(game, 1, self._draw(SEATS), _HANDS_A_CASH_GAME, at)

    def _tournament(self, at: datetime) -> None:
        tournament = self._club.tournaments.create(
            name="Tournament",
            created_by=self.owner,
            status=Tournament.Status.FINISHED,
            **dict.fromkeys(["starts_at", "started_at", "ended_at"], at),
            buy_in=100,
            entry_count=_FIELD,
            prize_pool=100 * _FIELD,
            prize_account=self._account(ChipAccount.Kind.PRIZE_POOL),
            bounty_account=self._account(ChipAccount.Kind.BOUNTY_POOL),
        )
        field = self._draw(_FIELD)
        self._random.shuffle(field)
        entries = Entry.objects.bulk_create(
            Entry(
                tournament=tournament,
                member=member,
                status=Entry.Status.OUT,
                place=place,
                paid=100,
                prize=10 * _FIELD * max(0, 5 - place),
                knockouts=self._random.randint(0, 2),
            )
            for place, member in enumerate(field, start=1)
        )
        self._pay_prizes(tournament, entries)
        for number, first in enumerate(range(0, _FIELD, SEATS), start=1):
            players = field[first : first + SEATS]
            self._table(tournament, number, players, _HANDS_A_TOURNAMENT_TABLE, at)

    def _pay_prizes(self, tournament: Tournament, entries: list[Entry]) -> None:
        """Enough of the books for a restore's audit to pass."""
        pool = tournament.prize_account_id
        pay(
            Payment(self._club.bank_id, pool, tournament.prize_pool, Reason.BUY_IN, f"pool {pool}"),
            *(
                Payment(pool, each.member.wallet_id, each.prize, Reason.PRIZE, f"prize {each.pk}")
                for each in entries
            ),
        )

    def _table(
        self,
        host: CashGame | Tournament,
        number: int,
        players: list[Member],
        hands: int,
        at: datetime,
    ) -> None:
        table = self._club.tables.create(
            host_kind=host.HOST_KIND,
            host_id=host.pk,
            number=number,
            size=SEATS,
            turn_seconds=30,
            status=Table.Status.CLOSED,
            next_deal_at=0,
            hands_dealt=hands,
        )
        records = [
            self._record(table, hand, players, at + timedelta(minutes=hand, milliseconds=number))
            for hand in range(1, hands + 1, _COPIES)
        ]
        archiving.store(table, games_of([table])[table.pk], records)
        _multiply(ArchivedHand, "id", since=records[0].id)
        _multiply(Participation, "hand_id", since=records[0].id)

    def _record(self, table: Table, number: int, players: list[Member], at: datetime) -> Record:
        history, deck = self._random.choice(self._played)
        order = [(number // _COPIES + step) % SEATS for step in range(SEATS)]
        return Record(
            id=next(self._ids),
            table_id=table.pk,
            number=number,
            started_at=at,
            seats=tuple(index + 1 for index in order),
            member_ids=tuple(players[index].pk for index in order),
            button_seat=order[-1] + 1,
            timeouts=(),
            history=history,
            deck=deck,
            secret=secrets.token_bytes(32),
        )


def _multiply(model: type[Model], key: str, since: int) -> None:
    """Fill the gaps that were left between the hands' ids."""
    table, columns = (
        model._meta.db_table,
        [str(each.column) for each in model._meta.concrete_fields],
    )
    values = [f"{key} + steps.column1" if column == key else column for column in columns]
    steps = ", ".join(f"({step})" for step in range(1, _COPIES))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)} "
            f"FROM {table}, (VALUES {steps}) AS steps WHERE {key} >= %s ORDER BY {key}",
            [since],
        )


def database_bytes() -> int:
    """Everything, with indexes and free pages."""
    query = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        return int(cursor.fetchone()[0])
