"""Scripted hands put straight into the archive, and results put straight into tournaments."""

from datetime import datetime
from itertools import count

from accounts.models import ChipAccount
from cash.services import running
from engine.cards import DECK
from engine.history import History
from hands.record import Record
from hands.services import archiving
from stats.models import Meeting, Sitting, Tally, Total
from tables.hosts import games_of
from tests.engine.playing import arranged, play
from tournaments.models import Entry, Tournament

_CARDS = ("AcAd", "KcKd", "QcQd")
_ids = count(10**6)
NOON = "2025-03-14T12:00Z"

WALK = "f f"
STEAL = "300 f f"
CONTINUATION = "300 f c 2c2d7h c 400 f"
SHOWDOWN = "300 900 f c 2c2d7h 1000 c 3s c c 8s c c"
"""The small blind 3-bets, continues, and wins 1,900 from the button and 100 from the big blind."""


class Dealer:
    def __init__(self, owner):
        self._owner = owner
        self.game = self.open("Kitchen")

    def open(self, name):
        return running.open_game(self._owner, name=name)

    def deal(self, members, *scripts, at=NOON, table=None, **setup):
        """The first member holds the best cards. Returns the last hand's id."""
        table = table or self.game.table
        records = [
            Record(
                id=(pk := next(_ids)),
                table_id=table.pk,
                number=pk,
                started_at=datetime.fromisoformat(at),
                seats=tuple(range(1, len(members) + 1)),
                member_ids=tuple(member.pk for member in members),
                button_seat=len(members),
                timeouts=(),
                history=History.of(play(arranged(*_CARDS[: len(members)], **setup), script)),
                deck=DECK,
                secret=b"",
            )
            for script in scripts
        ]
        with archiving.archive_locked(table.club_id):
            archiving.store(table, games_of([table])[table.pk], records)
        return records[-1].id


def held(owner, *rows, at=NOON, **terms):
    """A finished tournament. Each row is a member, and then the columns of their entry."""
    club, moment = owner.club, datetime.fromisoformat(at)
    pools = [ChipAccount.objects.create(club=club, kind=ChipAccount.Kind.PRIZE_POOL) for _ in "ab"]
    defaults = {
        "name": "Friday Night",
        "status": Tournament.Status.FINISHED,
        "buy_in": 100,
        "entry_count": len(rows),
        "prize_pool": sum(columns.get("prize", 0) for _, columns in rows),
        "levels": [],
    }
    tournament = club.tournaments.create(
        created_by=owner,
        started_at=moment,
        prize_account=pools[0],
        bounty_account=pools[1],
        **defaults | terms,
    )
    for place, (member, columns) in enumerate(rows, 1):
        usual = {"place": place, "paid": tournament.buy_in, "status": Entry.Status.OUT}
        tournament.entries.create(member=member, **usual | columns)
    return tournament


def stored():
    """Everything that has been counted, without the ids that a recount changes."""
    sittings = {row.pop("id"): row for row in Sitting.objects.values()}
    rows = [*sittings.values(), *Total.objects.exclude(hands=0).values()]
    for row in [*Tally.objects.values(), *Meeting.objects.values()]:
        rows.append({"sitting": sittings[row.pop("sitting_id")], **row})
    return sorted(map(repr, rows))
