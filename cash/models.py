from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import ChipAccount, Club, Member
from engine.stakes import Betting, Stakes
from realtime.feed import Topic
from tables.models import Seat, Table
from tables.terms import TableTerms, between, chips_field


class CashGame(TableTerms):
    HOST_KIND = "cash"

    club = models.ForeignKey(Club, models.PROTECT, related_name="cash_games")
    opened_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    name = models.CharField(_("name"), max_length=60)
    small_blind = chips_field(_("small blind"), default=1, least=1)
    big_blind = chips_field(_("big blind"), default=2, least=1)
    ante = chips_field(_("ante"), default=0)
    min_buy_in = chips_field(_("least buy-in"), default=80, least=1)
    max_buy_in = chips_field(_("most buy-in"), default=400, least=1)
    idle_minutes = models.PositiveSmallIntegerField(
        _("minutes before an idle seat is freed"),
        default=15,
        validators=between(1, 240),
    )
    account = models.OneToOneField(ChipAccount, models.PROTECT, related_name="+")
    hands_left = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Still to be dealt before it closes."
    )
    opened_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    version = models.PositiveBigIntegerField(default=1)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("cash-game", args=[self.club.slug, self.pk])

    @property
    def topic(self) -> Topic:
        return Topic(self.HOST_KIND, self.pk)

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def stakes(self) -> Stakes:
        betting = Betting(self.betting)
        return Stakes(self.small_blind, self.big_blind, self.ante, False, betting, self.raise_cap)

    @property
    def usual_buy_in(self) -> int:
        return max(self.min_buy_in, min(100 * self.big_blind, self.max_buy_in))

    @property
    def table(self) -> Table:
        return Table.objects.get(host_kind=self.HOST_KIND, host_id=self.pk)

    @property
    def seats(self) -> models.QuerySet[Seat]:
        seats = Seat.objects.filter(table__host_kind=self.HOST_KIND, table__host_id=self.pk)
        return seats.select_related("member", "table").order_by("number")

    def top_up_range(self, stack: int) -> tuple[int, int]:
        """A player with nothing left buys in afresh; anyone else may add up to the most buy-in."""
        return (1 if stack else self.min_buy_in), max(0, self.max_buy_in - stack)

    def is_run_by(self, member: Member) -> bool:
        return member.club_id == self.club_id and (
            member.is_admin or member.pk == self.opened_by_id
        )


class Tab(models.Model):
    """All that one member has brought to a game and taken from it, however often they sat down."""

    game = models.ForeignKey(CashGame, models.CASCADE, related_name="tabs")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    bought = models.PositiveBigIntegerField(default=0)
    cashed_out = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_tab")]

    def __str__(self) -> str:
        return f"tab {self.pk}"


class Waiter(models.Model):
    """A place on the waiting list, which goes by id."""

    game = models.ForeignKey(CashGame, models.CASCADE, related_name="waiters")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    offer_ends_at = models.FloatField(null=True, blank=True, help_text="Of a seat, in play time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="waits_once")]

    def __str__(self) -> str:
        return f"waiter {self.pk}"
