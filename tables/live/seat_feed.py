"""Where one player is seated, so that any page can take them there."""

from collections.abc import Collection, Mapping
from typing import Any

from django.urls import reverse

from accounts.models import Member
from realtime.feed import SnapshotFeed
from tables.models import Seat

_COLUMNS = ("pk", "table_id", "table__number", "table__club__slug", "arrival")


class SeatFeed(SnapshotFeed):
    kind = "seated"
    check_every_seconds = 5

    @classmethod
    def read_versions(cls, keys: Collection[int]) -> Mapping[int, list[tuple[Any, ...]]]:
        seats = Seat.objects.filter(
            member__player__in=keys, member__status=Member.Status.ACTIVE, leaving=False
        )
        by_player: dict[int, list[tuple[Any, ...]]] = {key: [] for key in keys}
        for row in seats.order_by("pk").values_list("member__player", *_COLUMNS):
            by_player[row[0]].append(row[1:])
        return by_player

    def read(self) -> tuple[object, Mapping[str, Any]]:
        rows = self.read_versions([self.key])[self.key]
        seats = [
            {
                "id": seat_id,
                "table": table_id,
                "table_number": number,
                "url": reverse("table", args=[slug, table_id]),
                "arrival": arrival,
            }
            for seat_id, table_id, number, slug, arrival in rows
        ]
        return rows, {"type": "seated", "seats": seats}
