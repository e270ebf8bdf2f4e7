from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.services import amending
        from tournaments.signals import reopening

        import_module("leagues.deeds")
        reopening.connect(amending.keep_corrected_result)
