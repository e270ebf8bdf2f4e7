from django.apps import AppConfig
from django.db.models.signals import post_save


class HandsConfig(AppConfig):
    name = "hands"

    def ready(self) -> None:
        from hands.services import sharing

        post_save.connect(sharing.end_with_membership, sender="accounts.Member")
