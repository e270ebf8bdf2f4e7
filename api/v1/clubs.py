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
from api.v1.members import MemberSerializer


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
