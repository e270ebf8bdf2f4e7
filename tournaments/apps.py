from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tables import hosts
        from tournaments.host import TournamentHost

        hosts.register(TournamentHost)
        import_module("tournaments.audit")
        import_module("tournaments.merging")
