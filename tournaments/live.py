"""What sockets hear of tournaments: each one's clock, and that a club's list has changed."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Sum

from accounts.credentials import ClubLookup
from realtime.feed import SnapshotFeed
from realtime.threads import reading
from tables.live.consumers import PageConsumer
from tournaments.models import Tournament
from tournaments.progress import progress_of


class TournamentFeed(SnapshotFeed):
    kind = "tournament"

    @classmethod
    def read_versions(cls, keys: Collection[int]) -> Mapping[int, object]:
        return dict(Tournament.objects.filter(pk__in=keys).values_list("pk", "version"))

    async def read(self) -> tuple[object, Mapping[str, Any]]:
        progress = await reading.run(lambda: progress_of(Tournament.objects.get(pk=self.key)))
        return progress["version"], {"type": "tournament", **progress}


class ClubFeed(SnapshotFeed):
    kind = "club"

    @classmethod
    def read_versions(cls, keys: Collection[int]) -> Mapping[int, int]:
        listed = Tournament.objects.filter(club__in=keys, practice=False)
        return dict.fromkeys(keys, 0) | dict(listed.values_list("club").annotate(Sum("version")))

    async def read(self) -> tuple[object, Mapping[str, Any]]:
        version = (await reading.run(self.read_versions, [self.key]))[self.key]
        return version, {"type": "club", "version": version}


class LobbyConsumer(PageConsumer):
    async def admit(self) -> bool:
        tournament_id = int(self.route["tournament_id"])
        if not await self.admit_player(ClubLookup("tournaments", tournament_id)):
            return False
        await self.follow(TournamentFeed, tournament_id)
        return True


class ClubConsumer(PageConsumer):
    async def admit(self) -> bool:
        visitor = await self.admit_player(ClubLookup("slug", self.route["slug"]))
        if visitor is None or visitor.club_id is None:
            return False
        await self.follow(ClubFeed, visitor.club_id)
        return True
