from typing import Any

from django.core.management import CommandParser

from accounts import addresses
from accounts.management.site_command import SiteCommand, player_called
from accounts.services.passwords import issue_reset_path


class Command(SiteCommand):
    help = "Print a one-time link that sets a new password. Example: kareta reset-link Ania"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("nickname")

    def handle(self, *args: Any, nickname: str, **options: Any) -> None:
        self.stdout.write(addresses.site_url() + issue_reset_path(player_called(nickname)))
