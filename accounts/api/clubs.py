from django.db.models import QuerySet
from rest_framework import serializers, viewsets

from accounts.access import player_of
from accounts.models import Club, Member


class ClubSerializer(serializers.ModelSerializer[Club]):
    url = serializers.HyperlinkedIdentityField("api:club-detail", lookup_field="slug")
    tournaments = serializers.HyperlinkedIdentityField("api:tournament-list", lookup_field="slug")

    class Meta:
        model = Club
        fields = ["url", "slug", "name", "time_zone", "tournaments"]


class ClubViewSet(viewsets.ReadOnlyModelViewSet[Club]):
    serializer_class = ClubSerializer
    lookup_field = "slug"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Club]:
        memberships = Member.objects.active().filter(player=player_of(self.request))
        return Club.objects.filter(members__in=memberships)
