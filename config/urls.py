from django.contrib import admin
from django.urls import include, path

from config.health import healthz
from config.rules import rules
from config.words import words

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("tables.urls")),
    path("", include("cash.urls")),
    path("", include("tournaments.urls")),
    path("", include("hands.urls")),
    path("", include("rooms.urls")),
    path("", include("leagues.urls")),
    path("", include("sheets.urls")),
    path("", include("stats.urls")),
    path("api/v1/", include("config.api")),
    path("healthz", healthz, name="healthz"),
    path("rules/", rules, name="rules"),
    path("words.js", words, name="words"),
    path("admin/", admin.site.urls),
]
