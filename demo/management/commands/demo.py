import secrets
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from accounts import addresses
from accounts.management.progress import progress_bar
from accounts.management.site_command import data_folder_is_in_use, require_database, require_site
from accounts.models import Club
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
        password = secrets.token_urlsafe(9)
        owner = club.found(password)
        # At once, so that the club can be entered even if this is interrupted.
        self.stdout.write(f"Nickname: {owner.nickname}\nPassword: {password}")
        self.stdout.write("Bots are playing its season. Ten weeks take about a minute.")
        with progress_bar() as progress:
            for _ in progress.track(club.play_season(owner, weeks), weeks, description="Playing"):
                pass
        self.stdout.write(f"{owner.club} is ready. {_way_in(owner.club)}")
        self.stdout.write("Log in with the nickname and password above.")


def _way_in(demo: Club) -> str:
    """Until the site runs, nobody knows which port it will be given."""
    link = f"\n\n    {addresses.site_url()}{demo.get_absolute_url()}\n"
    if data_folder_is_in_use():
        return f"Open{link}"
    start = "Start the site with `kareta serve` (in a checkout, `scripts/run`)"
    if settings.PUBLIC_URL or settings.REDIS_URL:  # it may be running, and hold no lock here
        start += " if it is not running"
    if settings.PUBLIC_URL:
        return f"{start}, and open{link}"
    return f"{start}, and open the address that it prints."
