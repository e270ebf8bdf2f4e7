from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Not used: every reset shows in the log of the player's clubs. See reset-link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("nickname", nargs="?")

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("Run `kareta reset-link NICKNAME`, and open the link that it prints.")
