from typing import Any

from django.core.management import CommandError

from accounts import audit
from accounts.management.site_command import SiteCommand
from accounts.models import ChipAccount, Transfer


class Command(SiteCommand):
    help = "Check every balance, table and prize pool against the transfers. Example: kareta audit"

    def handle(self, *args: Any, **options: Any) -> None:
        if problems := audit.find_problems():
            self.stdout.write("\n".join(problems))
            raise CommandError(f"The books are off in {len(problems)} place(s).", returncode=1)
        self.stdout.write(
            f"The books are right: {ChipAccount.objects.count()} accounts, "
            f"{Transfer.objects.count()} transfers."
        )
