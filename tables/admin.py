from django.contrib import admin

from accounts.admin import ReadOnlyAdmin
from tables.models import LiveHand, Table

admin.site.register(
    Table, ReadOnlyAdmin, list_display=["id", "club", "number", "status", "hands_dealt"]
)
# Never the deck: not even the operator may see a card.
admin.site.register(
    LiveHand, ReadOnlyAdmin, list_display=["id", "table", "number", "started_at", "ended_at"]
)
