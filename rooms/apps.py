from importlib import import_module

from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "rooms"

    def ready(self) -> None:
        import_module("rooms.deeds")  # so that the log can word them in any process
