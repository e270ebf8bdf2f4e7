"""A socket lasts only as long as the log-in and the membership that opened it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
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
    club_id: int | None


class AccessFeed(Feed[Credentials]):
    """All the sockets of one player."""

    kind = "access"
    check_every_seconds = 10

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


def _identify(session_key: str, club: Mapping[str, object]) -> Credentials | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = auth.get_user(request)
    if not isinstance(player, Player):
        return None
    member_id = club_id = None
    if club:
        memberships = Member.objects.active().filter(player=player, **club)
        if not (found := memberships.values_list("pk", "club_id").first()):
            return None
        member_id, club_id = found
    return Credentials(player.pk, player.password, session_key, member_id, club_id)


class PlayerConsumer(FeedConsumer):
    async def admit_player(self, **club: object) -> Credentials | None:
        """Someone logged in and, given lookups from ``Member`` to a club, a member of it.

        Not Channels' AuthMiddleware, which makes all sockets queue on one thread and opens a
        new database connection for each: a whole club connects in the same second.
        """
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        visitor = await reading.run(_identify, session_key, club)
        if visitor:
            access = await self.follow(AccessFeed, visitor.player_id, visitor)
            if len(access.viewers) > MAX_SOCKETS_PER_PLAYER:
                self.outlet.send_error("too_many_sockets", _("Close some of your other tabs."))
                self.outlet.close(Closing.TOO_FAST)
        return visitor
