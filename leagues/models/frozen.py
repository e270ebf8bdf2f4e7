"""A closed season's own copy of its scored results, which nothing outside it can change."""

from django.db import models

from accounts.models import Member
from leagues.models.seasons import Season
from tournaments.models import Tournament


class FrozenEvent(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="frozen_events")
    tournament = models.ForeignKey(
        Tournament, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=60)
    held_at = models.DateTimeField()
    field = models.PositiveIntegerField()
    weight = models.DecimalField(max_digits=5, decimal_places=2)

    def __str__(self) -> str:
        return self.name


class FrozenResult(models.Model):
    event = models.ForeignKey(FrozenEvent, models.CASCADE, related_name="results")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    place = models.PositiveIntegerField()
    knockouts = models.PositiveIntegerField()
    hundredths = models.BigIntegerField(help_text="Of a point, weighted.")

    def __str__(self) -> str:
        return f"frozen result {self.pk}"
