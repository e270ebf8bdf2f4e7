"""The ``kareta`` command: Django's own, with the right settings for each subcommand."""

import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

_NEED_NO_SITE = {"replay", "simulate", "verify", "help", "--help", "-h"}


def _needs_site(arguments: list[str]) -> bool:
    if arguments[:1] == ["import"]:
        return any(word.partition("=")[0] == "--club" for word in arguments)
    return bool(arguments) and arguments[0] not in _NEED_NO_SITE


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(version("kareta"))
        return
    # Commands are spelled with hyphens, and the modules that hold them cannot be.
    for at, word in enumerate(arguments[: 2 if arguments[:1] == ["help"] else 1]):
        if not word.startswith("-"):
            arguments[at] = word.replace("-", "_")
    if not _needs_site(arguments):
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings.scratch"
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings.site")
    try:
        execute_from_command_line(["kareta", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"kareta: {error}")
