"""``kareta export``: a club's hands as a file."""

import os
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from django.core.management.base import CommandError, CommandParser

from accounts.management.site_command import SiteCommand, club_called
from hands.exports import FORMATS, Format, format_of
from hands.exports.choosing import BadChoice, chosen_hands
from hands.management.output import quietly_if_the_pipe_closes
from hands.seen import SeenHand

_NO_HANDS, _BAD_OPTION = 1, 2


class Command(SiteCommand):
    help = (
        "Write a club's finished hands, oldest first, with the cards that a spectator saw. "
        "Example: kareta export --club friday-club --since 2026-01-01 --output january.txt"
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--club", required=True, metavar="SLUG", help="as in the address of the club's page")
        add(
            "--hand",
            type=int,
            metavar="ID",
            help="this hand alone, by the id in its page's address",
        )
        game = parser.add_mutually_exclusive_group().add_argument
        game("--tournament", type=int, metavar="ID", help="as in the address of its page")
        game("--cash-game", type=int, metavar="ID", help="one session, likewise")
        who = parser.add_mutually_exclusive_group().add_argument
        who("--player", metavar="NICKNAME", help="the hands that they were dealt into")
        who("--member", type=int, metavar="ID", help="likewise, if several had the nickname")
        add("--since", type=_day, metavar="DATE", help="the first day, in the club's time zone")
        add("--until", type=_day, metavar="DATE", help="the last day")
        add(
            "--format",
            type=str.lower,
            choices=FORMATS,
            help="PokerStars text, Open Hand History or PHH (default: by --output, else txt)",
        )
        add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        path = None if options["output"] in (None, Path("-")) else Path(options["output"])
        file_format = _format(options["format"], path)
        try:
            hands = chain.from_iterable(chosen_hands(club_called(options["club"]), options))
        except BadChoice as error:
            raise CommandError(error, returncode=_BAD_OPTION) from None
        if (first := next(hands, None)) is None:
            raise CommandError("No hands match, so nothing was written.", returncode=_NO_HANDS)
        try:
            with _replacing(path) if path else self._standard_output() as file:
                count = _write(chain([first], hands), file_format, file)
        except OSError as error:
            message = f"Cannot write {path or 'the output'}: {error.strerror}."
            raise CommandError(message, returncode=_BAD_OPTION) from None
        if path and options["verbosity"]:
            self.stdout.write(f"Wrote {count:,} hand{'' if count == 1 else 's'} to {path}.")

    @contextmanager
    def _standard_output(self) -> Iterator[TextIO]:
        stream = self.stdout._out
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # whatever the locale: it is a file's content
        with quietly_if_the_pipe_closes():
            yield stream
            stream.flush()


def _day(text: str) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        # At the calendar's very ends, midnight has no time in UTC.
        if date.min.year < day.year < date.max.year:
            return day
    raise ArgumentTypeError(f"{text!r} is not a date such as 2026-01-31")


def _format(ending: str | None, path: Path | None) -> Format:
    implied = format_of(path) if path else FORMATS["txt"]
    if ending and path and implied and implied.ending != ending:
        problem = f"--format is {ending}, but {path} ends in .{implied.ending}."
    elif chosen := FORMATS[ending] if ending else implied:
        return chosen
    else:
        problem = f"{path} does not end in .{' or .'.join(FORMATS)}: rename it, or give --format."
    raise CommandError(problem, returncode=_BAD_OPTION)


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    """An export that fails leaves an earlier file as it was, and never half of a new one."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("w", encoding="utf-8") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("x", encoding="utf-8") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _write(hands: Iterable[SeenHand], file_format: Format, file: TextIO) -> int:
    count = 0
    for hand in hands:
        file.write(file_format.write(hand))
        count += 1
    return count
