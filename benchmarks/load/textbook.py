"""Baseline: Channels as its tutorial uses it, with our engine, models and settings.

Each action takes a row lock on Channels' database thread, and each update goes to its table's
group over ``RedisChannelLayer``. It gets our cache and our ready-encoded messages, so that only
the design differs.
"""

import json
import os
import sys
from typing import Any

import django
import uvicorn

django.setup()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import re_path  # noqa: E402

from realtime.announcing import overheard  # noqa: E402
from realtime.outlet import encode  # noqa: E402
from tables import clock, loading  # noqa: E402
from tables.live.messages import cards_message, hand_message  # noqa: E402
from tables.models import Seat, Table  # noqa: E402
from tables.services import playing  # noqa: E402
from tables.services.dealing import deal  # noqa: E402
from tables.state import HandState, TableState  # noqa: E402

_cache: dict[int, TableState] = {}


@database_sync_to_async  # type: ignore[untyped-decorator]
def sit_down(table_id: int, player_id: int) -> tuple[int, HandState | None]:
    state = loading.load(table_id, _cache.get(table_id))
    _cache[table_id] = state = deal(state) if state.hand is None else state
    return Seat.objects.get(table=table_id, member__player=player_id).member_id, state.hand


@database_sync_to_async  # type: ignore[untyped-decorator]
def act(table_id: int, request: playing.Request) -> list[str]:
    with transaction.atomic():
        Table.objects.select_for_update(no_key=True).values("pk").get(pk=table_id)
        before = _cache[table_id]
        state, _ = playing.act(before, request)
    assert before.hand
    assert state.hand
    texts = [encode(hand_message(state.hand, len(before.hand.play.log)))]
    if state.hand.play.finished:
        state = deal(state)
        assert state.hand
        texts.append(encode(hand_message(state.hand, 0)))
    _cache[table_id] = state
    return texts


class TableConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.table_id = int(self.scope["url_route"]["kwargs"]["table_id"])
        self.group = f"table-{self.table_id}"
        self.member_id, hand = await sit_down(self.table_id, self.scope["user"].pk)
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send(encode(cards_message(hand, hand.position_of(self.member_id))))
        await self.send(encode(hand_message(hand, 0)))

    async def receive(self, text_data: str) -> None:
        sent = json.loads(text_data)
        request = playing.Request(
            self.member_id, sent["id"], sent["hand"], sent["turn"], sent["move"]
        )
        for text in await act(self.table_id, request):
            await self.channel_layer.group_send(self.group, {"type": "update", "text": text})
        await self.send(encode({"type": "ack", "id": sent["id"]}))

    async def update(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


def main() -> None:
    # redis-py's defaults, a five-second timeout and 100 connections, break this layer.
    host = {
        "address": os.environ["TEXTBOOK_REDIS_URL"],
        "socket_timeout": None,
        "max_connections": 2000,
    }
    settings.CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [host]}}
    }
    routes = URLRouter([re_path(r"^ws/tables/(?P<table_id>\d+)/$", TableConsumer.as_asgi())])
    application = ProtocolTypeRouter(
        {"http": get_asgi_application(), "websocket": AuthMiddlewareStack(routes)}
    )
    # It has neither timers nor a hub: its clock stands after the first deal is due.
    with clock.simulated(clock.now() + 10), overheard():
        port = int(sys.argv[-1])
        uvicorn.run(
            application, port=port, lifespan="off", log_level="error", ws_per_message_deflate=False
        )


if __name__ == "__main__":
    main()
