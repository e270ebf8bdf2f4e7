"""A socket lasts only as long as the log-in and the membership that opened it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member, Player
from realtime.announcing import announce
from realtime.consumer import FeedConsumer
from realtime.feed import Feed, Topic
from realtime.outlet import Closing
from realtime.threads import reading

MAX_SOCKETS_PER_PLAYER = 30


class Credentials(NamedTuple):
    player_id: int
    password_hash: str
    session_key: str
    member_id: int | None


class AccessFeed(Feed[Credentials]):
    """All the sockets of one player."""

    kind = "access"
    check_every_seconds = 3

    @classmethod
    async def find_stale(cls, feeds: Sequence[Self]) -> list[Self]:
        held = {each for feed in feeds for each in feed.viewers.values()}
        players = {each.player_id for each in await reading.run(_lapsed, held)}
        return [feed for feed in feeds if feed.key in players]

    async def refresh(self) -> None:
        if not self.viewers:
            return
        lapsed = await reading.run(_lapsed, set(self.viewers.values()))
        for outlet, credentials in self.viewers.items():
            if credentials in lapsed:
                outlet.close(Closing.FORBIDDEN)


def recheck_sockets(player_id: int | None) -> None:
    if player_id:
        announce(Topic(AccessFeed.kind, player_id))


def _lapsed(held: Collection[Credentials]) -> set[Credentials]:
    players = Player.objects.filter(pk__in={each.player_id for each in held})
    hashes = dict(players.values_list("pk", "password"))
    sessions = set(
        Session.objects.filter(
            pk__in={each.session_key for each in held}, expire_date__gt=timezone.now()
        ).values_list("pk", flat=True)
    )
    members = Member.objects.active().filter(pk__in={each.member_id for each in held})
    member_ids = {None, *members.values_list("pk", flat=True)}
    return {
        each
        for each in held
        if hashes.get(each.player_id) != each.password_hash
        or each.session_key not in sessions
        or each.member_id not in member_ids
    }


class PlayerConsumer(FeedConsumer):
    async def admit_player(self, member: Member | None = None) -> bool:
        player = self.scope["user"]
        if not player.is_authenticated:
            return False
        session_key, member_id = self.scope["session"].session_key, member.pk if member else None
        credentials = Credentials(player.pk, player.password, session_key, member_id)
        access = await self.follow(AccessFeed, player.pk, credentials)
        if len(access.viewers) > MAX_SOCKETS_PER_PLAYER:
            self.outlet.send_error("too_many_sockets", _("Close some of your other tabs."))
            self.outlet.close(Closing.TOO_FAST)
        return True

    async def find_member(self, **club: object) -> Member | None:
        """The player's membership of the club that the lookups on ``Member`` lead to."""
        player = self.scope["user"]
        if not player.is_authenticated:
            return None
        return await reading.run(Member.objects.active().filter(player=player, **club).first)
