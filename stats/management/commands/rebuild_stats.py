import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.progress import Progress

from accounts.management.site_command import SiteCommand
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
        clubs = {each.slug: each for each in Club.objects.order_by("slug")}
        if club is not None and club not in clubs:
            known = ", ".join(clubs) or "none yet"
            raise CommandError(f"There is no club {club!r}. The clubs are: {known}.", returncode=2)
        if not clubs:
            self.stdout.write("There is no club yet, so there is nothing to count.")
        try:
            for each in [clubs[club]] if club else clubs.values():
                self.stdout.write(f"{each.slug}: counted {_rebuild(each):,} hand(s).")
        except KeyboardInterrupt:
            raise CommandError(
                "Stopped. No figure was lost; run it again to count the rest.", returncode=130
            ) from None


def _rebuild(club: Club) -> int:
    console, counted = Console(stderr=True), 0
    total = ArchivedHand.objects.filter(club=club, practice_by=None).count()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(club.slug, total=total)
        for hands in recounting.rebuild(club):
            counted += hands
            progress.advance(bar, hands)
            time.sleep(recounting.PAUSE_SECONDS)
    return counted
