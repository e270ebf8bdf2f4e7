"""WebSocket routes. docs/sockets.md describes what they speak."""

from django.urls import path, re_path

from realtime.consumer import FeedConsumer
from tables.live.consumers import PageConsumer, TableConsumer
from tournaments.live import ClubConsumer, LobbyConsumer

socket_routes = [
    path("ws/player/", PageConsumer.as_asgi()),
    path("ws/clubs/<slug:slug>/", ClubConsumer.as_asgi()),
    path("ws/tables/<int:table_id>/", TableConsumer.as_asgi()),
    path("ws/tournaments/<int:tournament_id>/", LobbyConsumer.as_asgi()),
    re_path("", FeedConsumer.as_asgi()),
]
