from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Lower
from rest_framework import serializers
from rest_framework.reverse import reverse

from accounts.access import player_of
from accounts.models import Club, Member
from api.endpoints import Detail
from api.listings import StoredListing
from api.models import Token
from api.v1.fields import Link
from api.v1.filters import DATES, dated, flag, matching
from api.v1.members import MemberSerializer
from cash.models import CashGame
from engine.stakes import Betting


class RootSerializer(serializers.Serializer[Any]):
    clubs = serializers.URLField()
    schema = serializers.URLField()
    docs = serializers.URLField()


class ClubSerializer(serializers.Serializer[Club]):
    slug = serializers.SlugField()
    name = serializers.CharField()
    time_zone = serializers.CharField()
    shows_style = serializers.BooleanField(help_text="Whether members see each other's style.")
    url = Link("club")


class ClubDetailSerializer(ClubSerializer):
    me = MemberSerializer()
    members = Link("members")
    tournaments = Link("tournaments")
    cash_games = Link("cash-games")
    seasons = Link("seasons")
    leaderboards = Link("leaderboards")
    records = Link("records")
    totals = Link("totals")
    hands = Link("hands")
    statement = Link("statement")


class CashGameSerializer(serializers.Serializer[CashGame]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    betting = serializers.ChoiceField([each.value for each in Betting])
    small_blind = serializers.IntegerField()
    big_blind = serializers.IntegerField()
    ante = serializers.IntegerField()
    min_buy_in = serializers.IntegerField()
    max_buy_in = serializers.IntegerField()
    table_size = serializers.IntegerField()
    opened_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)


class Root(Detail):
    """Where to start."""

    authentication_classes = permission_classes = throttle_classes = ()
    serializer_class = RootSerializer

    def find(self) -> dict[str, str]:
        names = RootSerializer().get_fields()
        return {name: reverse(f"api:{name}", request=self.request) for name in names}


class ClubList(StoredListing):
    """Your clubs.

    A token has only the one that it was made in.
    """

    serializer_class = ClubSerializer
    orderings = {"name": Lower("name"), "slug": F("slug")}
    default_ordering = "name"

    def rows(self) -> QuerySet[Club]:
        memberships = Member.objects.active().filter(player=player_of(self.request))
        if isinstance(token := self.request.auth, Token):
            memberships = memberships.filter(pk=token.member_id)
        return Club.objects.filter(members__in=memberships)


class ClubDetail(Detail):
    """A club, who you are in it, and links to the rest."""

    serializer_class = ClubDetailSerializer

    def find(self) -> dict[str, Any]:
        return {**vars(self.me.club), "me": self.me}


class CashGameList(StoredListing):
    """Cash games.

    They are dated by their opening. For one game's results, ask the `cash_net` leaderboard
    with `game=cash-ID`.
    """

    serializer_class = CashGameSerializer
    filters = {**DATES, "open": flag("Whether it is still open.")}
    orderings = {"id": F("pk"), "opened_at": F("opened_at"), "big_blind": F("big_blind")}

    def rows(self) -> QuerySet[CashGame]:
        wanted = dated(self, "opened_at") & matching(self, open="closed_at__isnull")
        return self.me.club.cash_games.filter(wanted)
