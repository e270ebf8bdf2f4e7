from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat

from accounts.management.site_command import require_database
from backups import contents, folder
from backups.making import make_backup
from backups.running import site_is_running


class Command(BaseCommand):
    help = "Copy the whole site into one file, even during play. Example: kareta backup club.kareta"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="a new file, or a folder to put it in (default: backups in the data folder)",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        # Not a SiteCommand: a database that is yet to be migrated is well worth a backup.
        require_database()
        if not contents.holds_data():
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} has no accounts, so there is "
                "nothing to back up. Check KARETA_DATA and DATABASE_URL.",
                returncode=2,
            )
        if file is None or file.is_dir():
            file = folder.new_path(folder.Occasion.ASKED_FOR, within=file)
        make_backup(file, site_stopped=not site_is_running())
        size = " ".join(filesizeformat(file.stat().st_size).split())
        self.stdout.write(f"Backed up to {file} ({size}).")
        self.stdout.write("Keep a copy on another disk, and private: it holds cards and log-ins.")
