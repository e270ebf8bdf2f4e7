from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks go to whichever Celery app was made last, so ours must exist.
        import_module("config.celery")
