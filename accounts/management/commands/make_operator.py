from typing import Any

from django.core.management import CommandParser

from accounts.management.site_command import SiteCommand, player_called
from accounts.services.players import make_operator


class Command(SiteCommand):
    help = "Hand the operator's role to another player. Example: kareta make-operator Ania"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("nickname")

    def handle(self, *args: Any, nickname: str, **options: Any) -> None:
        make_operator(player := player_called(nickname))
        self.stdout.write(f"{player.nickname} is the site's operator.")
