import os
import runpy
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.harness.site import site_environment


@pytest.fixture
def load(tmp_path):
    def load(**variables):
        with patch.dict(os.environ, site_environment(tmp_path, **variables), clear=True):
            return runpy.run_module("config.settings.site")

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KARETA_URL", "poker.example"),
        ("KARETA_URL", "https://poker.example/club"),
        ("KARETA_URL", "https://poker.example?club"),
        ("KARETA_URL", "https://poker.example:port"),
        ("KARETA_URL", "https://me:hunter2@poker.example"),
        ("KARETA_URL", "https://[::1"),
        ("KARETA_URL", "http://0.0.0.0:8000"),
        ("KARETA_URL", "https://*.poker.example"),
        ("KARETA_URL", "https://poker..example"),
        ("KARETA_URL", "https://poker.example, https://club.example"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/kareta"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/kareta"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://[::1/kareta"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost:port"),
        ("EMAIL_URL", "mail.example"),
        ("EMAIL_URL", "smtp://me:hunter2@mail.example:port"),
    ],
)
def test_a_bad_address_is_named_with_an_example_and_without_its_password(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must look like") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_public_address_limits_hosts_and_secures_cookies(load):
    site = load(KARETA_URL="HTTPS://Poker.example/")
    assert site["CSRF_TRUSTED_ORIGINS"] == [site["PUBLIC_URL"]] == ["https://poker.example"]
    assert site["ALLOWED_HOSTS"] == ["poker.example", "localhost", "127.0.0.1", "[::1]"]
    assert site["SESSION_COOKIE_SECURE"]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://poker.example:443", "https://poker.example"),
        (" http://poker.example.:80/ ", "http://poker.example"),
        ("https://poker.example:8443", "https://poker.example:8443"),
        ("https://piątek.example", "https://xn--pitek-4wa.example"),
    ],
)
def test_a_public_address_is_spelled_as_browsers_spell_it(load, typed, origin):
    assert load(KARETA_URL=typed)["PUBLIC_URL"] == origin


def test_a_public_site_refuses_a_short_key(load):
    with pytest.raises(ImproperlyConfigured, match=r"KARETA_SECRET_KEY must .* Leave it unset"):
        load(KARETA_URL="https://poker.example", KARETA_SECRET_KEY="change-me")


def test_a_sender_must_be_an_address(load):
    mail = {"EMAIL_URL": "smtp://mail.example"}
    named = "Friday Club <club@poker.example>"
    assert load(**mail, KARETA_FROM_EMAIL=named)["DEFAULT_FROM_EMAIL"] == named
    with pytest.raises(ImproperlyConfigured, match="KARETA_FROM_EMAIL must look like"):
        load(**mail, KARETA_FROM_EMAIL="Friday Club")


def test_a_public_ipv6_address_is_allowed_as_browsers_send_it(load):
    assert "[2001:db8::1]" in load(KARETA_URL="http://[2001:db8::1]:8000")["ALLOWED_HOSTS"]


def test_postgresql_can_be_reached_through_its_socket(load):
    assert load(DATABASE_URL="postgres:///kareta")["DATABASES"]["default"]["NAME"] == "kareta"


def test_a_secret_key_is_taken_as_it_is(load):
    assert load(KARETA_SECRET_KEY="$tarts-with-a-dollar")["SECRET_KEY"] == "$tarts-with-a-dollar"


def test_a_database_file_that_cannot_be_written_is_refused(load, tmp_path):
    (tmp_path / "kareta.sqlite3").mkdir()
    with pytest.raises(ImproperlyConfigured, match="Set KARETA_DATA"):
        load()
