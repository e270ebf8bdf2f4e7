"""A real site, set up from the environment. docs/hosting.md lists the variables."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from config import data_folder, databases
from config.settings.base import *  # noqa: F403


def _url(name: str, example: str, is_usable: Callable[[SplitResult], object]) -> str:
    """The address in a variable, if any. A refusal never repeats it: it may hold a password."""
    value = os.environ.get(name, "").strip()
    with suppress(ValueError):  # for an unclosed bracket, or a port that is no number
        url = urlsplit(value)
        if not value or (url.port != 0 and is_usable(url)):
            return value
    raise ImproperlyConfigured(f"{name} must look like {example}, or be left unset.")


def _is_origin(url: SplitResult) -> bool:
    extras = url.username or url.path.strip("/") or url.query or url.fragment
    return url.scheme in ("http", "https") and bool(url.hostname) and not extras


DATA_FOLDER = data_folder.prepare(
    Path(os.environ.get("KARETA_DATA") or platformdirs.user_data_dir("kareta", appauthor=False))
)
SECRET_KEY = os.environ.get("KARETA_SECRET_KEY") or data_folder.secret_key(DATA_FOLDER)

if daily_backups := os.environ.get("KARETA_DAILY_BACKUPS", "").strip():
    if not daily_backups.isdecimal():
        raise ImproperlyConfigured("KARETA_DAILY_BACKUPS must be how many to keep, or 0 for none.")
    DAILY_BACKUPS = int(daily_backups)

if database_url := _url(
    "DATABASE_URL",
    "postgres://user:password@host/name",
    lambda url: url.scheme in ("postgres", "postgresql") and url.path.strip("/"),
):
    DATABASES = {"default": databases.postgresql(database_url)}
else:
    DATABASES = {"default": databases.sqlite(data_folder.database_file(DATA_FOLDER))}

REDIS_URL = _url("REDIS_URL", "redis://host:6379/0", lambda url: url.scheme in ("redis", "rediss"))
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
        }
    }

# Without a public address, friends reach the site by whatever name this machine has for them.
# No link in an e-mail is ever built from the Host header.
ALLOWED_HOSTS = ["*"]
if public_url := _url("KARETA_URL", "https://poker.example.org", _is_origin):
    PUBLIC_URL = public_url.rstrip("/").lower()
    public = urlsplit(PUBLIC_URL)
    ALLOWED_HOSTS = [split_domain_port(public.netloc)[0], "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = public.scheme == "https"

if email_url := _url(
    "EMAIL_URL",
    "smtp+tls://user:password@host:587",
    lambda url: url.scheme in environ.Env.EMAIL_SCHEMES,
):
    SENDS_EMAIL = True
    globals().update(environ.Env.email_url_config(email_url))
    EMAIL_TIMEOUT = 20
    DEFAULT_FROM_EMAIL = os.environ.get("KARETA_FROM_EMAIL") or "kareta@localhost"
