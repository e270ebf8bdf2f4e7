"""For commands that need no site: a throw-away database, no broker and no data folder."""

from config.settings.base import *  # noqa: F403

SECRET_KEY = "nothing signed with this key leaves the process"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
THROWAWAY = True
