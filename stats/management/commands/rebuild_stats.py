import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.management.progress import progress_bar
from accounts.management.site_command import SiteCommand, club_called
from accounts.models import Club
from hands.models import ArchivedHand
from stats.services import recounting


class Command(SiteCommand):
    help = (
        "Count every archived hand again. The site may keep running. "
        "Example: kareta rebuild-stats --club friday-club"
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", metavar="SLUG", help="only this club, as in its address")

    def handle(self, *args: Any, club: str | None, **options: Any) -> None:
        clubs = Club.objects.order_by("slug") if club is None else [club_called(club)]
        if not clubs:
            self.stdout.write("There is no club yet, so there is nothing to count.")
        try:
            for each in clubs:
                self.stdout.write(f"{each.slug}: counted {_rebuild(each):,} hand(s).")
        except KeyboardInterrupt:
            raise CommandError(
                "Stopped. No figure was lost; run it again to count the rest.", returncode=130
            ) from None


def _rebuild(club: Club) -> int:
    counted = 0
    total = ArchivedHand.objects.filter(club=club, practice_by=None).count()
    with progress_bar() as progress:
        bar = progress.add_task(club.slug, total=total)
        for hands in recounting.rebuild(club):
            counted += hands
            progress.advance(bar, hands)
            time.sleep(recounting.PAUSE_SECONDS)
    return counted
