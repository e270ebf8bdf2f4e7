from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection

from accounts.management.site_command import is_out_of_date, require_database
from backups import upgrading


class Command(migrate.Command):
    help = "Back the database up and update it, as serve does by itself. Example: kareta migrate"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-backup", action="store_false", dest="backup", help="Takes no backup first."
        )

    def execute(self, *args: Any, **options: Any) -> str | None:
        require_database()  # before Django's checks, which would fail with a traceback
        return super().execute(*args, **options)

    def handle(self, *args: Any, backup: bool, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        with upgrading.schema_lock(), upgrading.keeping_ids():
            changes = not only_looks and (options["migration_name"] or is_out_of_date())
            if backup and changes and (path := upgrading.back_up_before_migrating()):
                self.stdout.write(f"Backed up to {path} before migrating.")
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # A restore migrates in one transaction, and PostgreSQL will not alter a table that
        # has deferred checks waiting from an earlier migration.
        if action == "apply_success" and connection.in_atomic_block:
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)
