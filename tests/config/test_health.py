from unittest.mock import patch

import pytest
from django.db import InterfaceError, OperationalError, connection


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
def test_a_lost_database_is_a_503(db, client, error):
    with patch.object(connection, "cursor", side_effect=error):
        answer = client.get("/healthz")
    assert (answer.status_code, answer.json()) == (503, {"status": "down", "database": "down"})


@pytest.mark.postgresql
def test_a_lost_redis_is_a_503(db, client, settings, redis_server):
    settings.REDIS_URL = redis_server.url
    assert client.get("/healthz").json() == {
        "status": "ok",
        "database": "ok",
        "redis": "ok",
        "worker": "ok",
    }
    redis_server.stop()
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["redis"]) == (503, "down")
