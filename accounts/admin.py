from importlib import import_module
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from accounts.models import ChipAccount, Club, Member, Player, Transfer


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """Shows the listed columns and nothing else. Every write goes through a service."""

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[Any]:
        return list(self.list_display)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django filters on any column, so ?deck__startswith=As would read a deck card by card.
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


# These apps register pages of their own, which can write.
for app in map(apps.get_app_config, ["auth", "axes"]):
    import_module(f"{app.name}.admin")
    admin.site.unregister(list(filter(admin.site.is_registered, app.get_models())))

admin.site.site_header = admin.site.site_title = "Kareta"
admin.site.register(Player, ReadOnlyAdmin, list_display=["nickname", "email", "last_login"])
admin.site.register(Club, ReadOnlyAdmin, list_display=["name", "slug", "time_zone", "created_at"])
admin.site.register(Member, ReadOnlyAdmin, list_display=["nickname", "club", "role", "status"])
admin.site.register(ChipAccount, ReadOnlyAdmin, list_display=["id", "club", "kind", "balance"])
admin.site.register(
    Transfer, ReadOnlyAdmin, list_display=["created_at", "source", "target", "amount", "reason"]
)
