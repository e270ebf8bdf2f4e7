from django.contrib import admin

from accounts.admin import ReadOnlyAdmin
from cash.models import CashGame

admin.site.register(
    CashGame, ReadOnlyAdmin, list_display=["name", "club", "big_blind", "opened_at", "closed_at"]
)
