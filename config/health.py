"""``/healthz``: whether each part that the site depends on answers."""

import redis
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from tables.services import heartbeat


@never_cache
@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": _database_answers()}
    if settings.REDIS_URL:
        parts["redis"] = redis_answers()
    if parts["database"]:
        parts["worker"] = not heartbeat.worker_is_silent()
    healthy = all(parts.values())
    report = {"status": healthy, **parts}
    return JsonResponse(
        {name: "ok" if up else "down" for name, up in report.items()},
        status=200 if healthy else 503,
    )


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
