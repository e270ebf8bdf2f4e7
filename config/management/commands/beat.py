from typing import Any

from config.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Schedule the workers' jobs, for a site with REDIS_URL. Run one. Example: kareta beat"

    def handle(self, *args: Any, **options: Any) -> None:
        self.run_celery("beat")
