"""WebSocket routes. docs/sockets.md describes what they speak."""

from django.urls import path, re_path

from realtime.consumer import FeedConsumer
from rooms.live import RoomConsumer
from tables.live.consumers import PageConsumer, TableConsumer
from tournaments.live import ClubConsumer, LobbyConsumer

socket_routes = [
    path("ws/player/", PageConsumer.as_asgi()),
    path("ws/clubs/<slug:slug>/", ClubConsumer.as_asgi()),
    re_path(r"^ws/tables/(?P<table_id>[0-9]{1,15})/$", TableConsumer.as_asgi()),
    re_path(r"^ws/tournaments/(?P<tournament_id>[0-9]{1,15})/$", LobbyConsumer.as_asgi()),
    path("ws/rooms/<slug:token>/", RoomConsumer.as_asgi()),
    re_path("", FeedConsumer.as_asgi()),
]
