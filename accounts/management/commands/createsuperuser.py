from typing import Any

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Not used: the first account is the site's only operator."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("Run `kareta serve`, and open the one-time link that it prints.")
