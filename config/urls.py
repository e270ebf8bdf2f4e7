from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from config.health import healthz

words = cache_control(private=True, max_age=600)(JavaScriptCatalog.as_view(packages=["tables"]))

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("tables.urls")),
    path("", include("tournaments.urls")),
    path("api/v1/", include("config.api")),
    path("healthz", healthz, name="healthz"),
    path("words.js", login_not_required(words), name="words"),
    path("admin/", admin.site.urls),
]
