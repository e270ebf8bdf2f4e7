import secrets
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from rich.console import Console
from rich.progress import track

from accounts import addresses
from accounts.management.site_command import require_database, require_site
from demo import club

_MAX_WEEKS = 20


class Command(BaseCommand):
    help = (
        "Add a separate demonstration club, with a season that bots play. It cannot be removed, "
        "so use another KARETA_DATA to keep it off a real site. Example: kareta demo"
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--weeks", type=int, default=10, help=f"1 to {_MAX_WEEKS} (default: %(default)s)"
        )

    def handle(self, *args: Any, weeks: int, **options: Any) -> None:
        if not 1 <= weeks <= _MAX_WEEKS:
            raise CommandError(f"--weeks must be 1 to {_MAX_WEEKS}, not {weeks}.", returncode=2)
        require_database()
        if not connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        require_site()
        password, console = secrets.token_urlsafe(9), Console(stderr=True)
        owner = club.found(password)
        # At once, so that the club can be entered even if this is interrupted.
        self.stdout.write(f"Nickname: {owner.nickname}\nPassword: {password}")
        season, quiet = club.play_season(owner, weeks), not console.is_terminal
        for _ in track(season, "Playing", weeks, console=console, transient=True, disable=quiet):
            pass
        self.stdout.write(
            f"{owner.club} is ready. Start the site with `kareta serve` if it is not running, "
            f"and open\n\n    {addresses.site_url()}{owner.club.get_absolute_url()}\n\n"
            "Log in with the nickname and password above."
        )
