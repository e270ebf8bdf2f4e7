"""Playing through ``kill -9``, and comparing what was acknowledged with what was kept."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F, Sum
from websockets.exceptions import WebSocketException

from accounts import audit
from accounts.models import Member
from accounts.services.clubs import found_club
from benchmarks.harness.client import Heard, act, decode, open_socket
from benchmarks.harness.people import make_member, make_player, session_cookie
from benchmarks.harness.site import Site
from benchmarks.harness.waiting import PATIENCE_SECONDS
from engine.actions import Move
from hands.models import ArchivedHand
from hands.packing import unpack
from tables.models import Action, LiveHand
from tournaments.models import Tournament
from tournaments.services import registration, scheduling

PLAYERS, SEATS = 18, 6
_LONGEST_LIFE_SECONDS = 2.5
_request_ids = count()
_Row = tuple[int, int, str]  # an action's hand, sequence number and request id


class Report(NamedTuple):
    kills: int
    tournaments_finished: int
    hands: int
    hands_archived: int
    actions_acknowledged: int
    actions_resent: int
    actions_lost: int
    actions_doubled: int
    chips_missing: int
    audit_problems: int

    @property
    def is_clean(self) -> bool:
        return not any(
            (self.actions_lost, self.actions_doubled, self.chips_missing, self.audit_problems)
        )


class Bot:
    """Follows its seat from table to table, and resends whatever got no answer."""

    def __init__(self, url: str, cookie: str, progress: asyncio.Event) -> None:
        self.acknowledged: set[str] = set()
        self.resent = 0
        self._url, self._cookie, self._progress = url, cookie, progress
        self._table = 0
        self._unanswered: dict[str, str] = {}

    async def play(self) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                await self._stay_connected()
            await asyncio.sleep(0.05)

    async def _stay_connected(self) -> None:
        path = f"/ws/tables/{self._table}/" if self._table else "/ws/player/"
        async with await open_socket(self._url, path, self._cookie) as socket:
            self.resent += len(self._unanswered)
            for command in list(self._unanswered.values()):
                await socket.send(command)
            seat, seated_at = 0, self._table
            while seated_at == self._table or self._unanswered:
                heard = decode(await socket.recv())
                if heard.type == "seated":
                    seated_at = heard.seated_at
                elif heard.type == "cards":
                    seat = heard.seat
                elif heard.turn and heard.turn.seat == seat:
                    await asyncio.sleep(0.05)  # within the site's limit on messages
                    await socket.send(self._choose(heard))
                elif heard.code == "unavailable":
                    await socket.send(self._unanswered[str(heard.id)])
                elif heard.type in ("ack", "error"):
                    self._note_answer(heard)
            self._table = seated_at

    def _choose(self, hand: Heard) -> str:
        assert hand.turn
        [move] = random.choices(hand.turn.moves, (3, 6, 1)[: len(hand.turn.moves)])
        least, most = hand.turn.raise_range or (0, 0)
        request_id = str(next(_request_ids))
        self._unanswered[request_id] = act(
            request_id, hand, move, random.choice((least, least, most))
        )
        return self._unanswered[request_id]

    def _note_answer(self, answer: Heard) -> None:
        self._unanswered.pop(str(answer.id), None)
        if answer.type == "ack":
            self.acknowledged.add(str(answer.id))
            self._progress.set()


def play_through_kills(site: Site, kills: int) -> Report:
    host = found_club(make_player("Host"), "Faults")
    members = [make_member(host.club, f"Player {number}") for number in range(PLAYERS)]
    cookies = [session_cookie(member) for member in members]

    rows: set[_Row] = set()

    def kill() -> None:
        site.web.kill()
        # Noted at every kill, because the archive keeps no request ids.
        rows.update(_live_rows())
        connection.close()

    def restart() -> None:
        kill()
        site.web.start()
        site.web.wait_until_up()

    async def run() -> list[Bot]:
        progress = asyncio.Event()
        bots = [Bot(site.web.url, cookie, progress) for cookie in cookies]
        playing = [asyncio.create_task(bot.play()) for bot in bots]
        for done in range(kills + 1):
            # Play must really go on between kills, or the run would prove nothing.
            progress.clear()
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not progress.is_set():
                    await asyncio.to_thread(_keep_a_tournament_going, host, members)
                    await asyncio.sleep(0.2)
            await asyncio.sleep(random.uniform(0, _LONGEST_LIFE_SECONDS))
            if done < kills:
                await asyncio.to_thread(restart)
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        return bots

    bots = asyncio.run(run())
    kill()
    acknowledged = {each for bot in bots for each in bot.acknowledged}
    kept = Counter(request_id for _, _, request_id in _still_kept(rows))
    return Report(
        kills=kills,
        tournaments_finished=Tournament.objects.filter(status=Tournament.Status.FINISHED).count(),
        hands=LiveHand.objects.count() + ArchivedHand.objects.count(),
        hands_archived=ArchivedHand.objects.count(),
        actions_acknowledged=len(acknowledged),
        actions_resent=sum(bot.resent for bot in bots),
        actions_lost=len(acknowledged - kept.keys()),
        actions_doubled=sum(times - 1 for times in kept.values()),
        chips_missing=_chips_missing(host, members),
        audit_problems=len(audit.find_problems()),
    )


def _live_rows() -> set[_Row]:
    return set(Action.objects.exclude(request_id="").values_list("hand", "sequence", "request_id"))


def _still_kept(rows: set[_Row]) -> set[_Row]:
    live = _live_rows()
    moves_archived = {
        hand.pk: sum(isinstance(event.kind, Move) for event in unpack(hand).history.log)
        for hand in ArchivedHand.objects.all()
    }
    return {row for row in rows if row in live or row[1] <= moves_archived.get(row[0], 0)}


def _keep_a_tournament_going(host: Member, members: list[Member]) -> None:
    if not Tournament.objects.filter(status=Tournament.Status.RUNNING).exists():
        terms: dict[str, Any] = {
            "start": "full",
            "max_players": PLAYERS,
            "table_size": SEATS,
            "buy_in": 50,
            "bounty": 10,
        }
        tournament = scheduling.schedule(host, name="Faults", **scheduling.QUICK_GAME, **terms)
        for member in members:
            registration.register(tournament, member)
    connection.close()


def _chips_missing(host: Member, members: list[Member]) -> int:
    """From the club's wallets and pools, and from the tables of the running tournament."""
    accounts = host.club.chip_accounts.exclude(kind="bank")
    issued = (len(members) + 1) * host.club.starting_chips
    missing = abs(issued - accounts.aggregate(held=Sum("balance"))["held"])
    for tournament in Tournament.objects.filter(status=Tournament.Status.RUNNING):
        seated = tournament.seats.aggregate(chips=Sum(F("stack") + F("pending_chips")))["chips"]
        missing += abs(PLAYERS * tournament.starting_stack - seated)
    return int(missing)
