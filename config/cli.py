"""The ``kareta`` command: Django's own, with the right settings for each subcommand."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured

from config.commands import Commands

_NEED_NO_SITE = {"replay", "simulate", "verify", "help"}


def _needs_site(arguments: list[str]) -> bool:
    if {"--help", "-h"} & set(arguments):
        return False
    if arguments[:1] == ["import"]:
        return any(word.partition("=")[0] == "--club" for word in arguments)
    return bool(arguments) and arguments[0] not in _NEED_NO_SITE


def _let_output_take_any_name() -> None:
    # Windows writes files and pipes in a code page that may lack a player's letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version("kareta"))
        return
    _let_output_take_any_name()
    if not _needs_site(arguments):
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings.scratch"
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings.site")
    try:
        Commands(["kareta", *arguments]).execute()
    except ImproperlyConfigured as error:
        sys.exit(f"kareta: {error}")
