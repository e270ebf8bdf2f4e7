from typing import Any

from django.core.management import CommandParser

from config.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run background jobs, for a site with REDIS_URL. Example: kareta worker"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency", type=int, default=2, help="jobs at a time (default: %(default)s)"
        )

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        self.run_celery("worker", f"--concurrency={concurrency}")
