from importlib import import_module

from django.apps import AppConfig


class CashConfig(AppConfig):
    name = "cash"

    def ready(self) -> None:
        from cash.host import CashHost
        from tables import hosts

        hosts.register(CashHost)
        import_module("cash.audit")
