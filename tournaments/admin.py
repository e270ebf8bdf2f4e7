from django.contrib import admin

from accounts.admin import ReadOnlyAdmin
from tournaments.models import Entry, Tournament

admin.site.register(
    Tournament, ReadOnlyAdmin, list_display=["name", "club", "status", "started_at", "prize_pool"]
)
admin.site.register(
    Entry, ReadOnlyAdmin, list_display=["member", "tournament", "status", "place", "prize"]
)
