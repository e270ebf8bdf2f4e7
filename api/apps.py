from django.apps import AppConfig
from django.db.models.signals import post_save


class ApiConfig(AppConfig):
    name = "api"

    def ready(self) -> None:
        from api import services

        post_save.connect(services.end_with_membership, sender="accounts.Member")
