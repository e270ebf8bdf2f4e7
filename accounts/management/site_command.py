from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


class SiteCommand(BaseCommand):
    """A command for a site that is set up already. It exits with 2 if there is none."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise CommandError(f"Cannot reach the database: {error}", returncode=2) from None
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} is empty or out of date. "
                "Check KARETA_DATA and DATABASE_URL, or run `kareta serve` first.",
                returncode=2,
            )
        return super().execute(*args, **options)
