from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_save


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.services import amending, calendars
        from tournaments.signals import reopening

        import_module("leagues.deeds")
        post_save.connect(calendars.end_with_membership, sender="accounts.Member")
        reopening.connect(amending.keep_corrected_result)
