"""A real site, set up from the environment. docs/hosting.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from config import data_folder, databases
from config.settings.base import *  # noqa: F403

env = environ.Env()

DATA_FOLDER = data_folder.prepare(
    Path(env.str("KARETA_DATA", "") or platformdirs.user_data_dir("kareta", appauthor=False))
)
SECRET_KEY = env.str("KARETA_SECRET_KEY", "") or data_folder.secret_key(DATA_FOLDER)

if database_url := env.str("DATABASE_URL", ""):
    DATABASES = {"default": databases.postgresql(database_url)}
else:
    DATABASES = {"default": databases.sqlite(DATA_FOLDER / "kareta.sqlite3")}

REDIS_URL = env.str("REDIS_URL", "")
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
PUBLIC_URL = env.str("KARETA_URL", "").rstrip("/")
if PUBLIC_URL:
    public = urlsplit(PUBLIC_URL)
    if public.scheme not in ("http", "https") or not public.hostname or public.path:
        raise ImproperlyConfigured(
            f"KARETA_URL must look like https://poker.example.org, not {PUBLIC_URL!r}."
        )
    ALLOWED_HOSTS = [public.hostname, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = public.scheme == "https"

SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_EMAIL:
    globals().update(env.email_url("EMAIL_URL"))
    EMAIL_TIMEOUT = 20
    DEFAULT_FROM_EMAIL = env.str("KARETA_FROM_EMAIL", "kareta@localhost")
