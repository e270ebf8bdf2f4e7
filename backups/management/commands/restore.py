from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from backups import restoring


class Command(BaseCommand):
    help = "Bring back a backup, and audit it. Example: kareta restore club.kareta"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by kareta backup")
        how = parser.add_mutually_exclusive_group()
        how.add_argument(
            "--replace",
            action="store_true",
            help="restore over a database that holds data, which is backed up first",
        )
        how.add_argument("--check", action="store_true", help="only check that the file is sound")

    def handle(self, *args: Any, file: Path, replace: bool, check: bool, **options: Any) -> None:
        if check:
            header = restoring.check(file)
            self.stdout.write(
                f"{file} is sound: made on {header.made_at:%Y-%m-%d at %H:%M} UTC "
                f"by Kareta {header.kareta_version}."
            )
        else:
            restoring.restore(file, replace=replace, say=self.stdout.write)
            call_command("audit", stdout=self.stdout)
