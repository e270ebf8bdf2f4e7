"""Tournaments and their results in the REST API."""

from django.db.models import Prefetch, QuerySet
from rest_framework import serializers, viewsets
from rest_framework.reverse import reverse

from accounts.access import membership_or_404, player_of
from tournaments.models import Entry, Tournament


class ResultSerializer(serializers.ModelSerializer[Entry]):
    player = serializers.CharField(source="member.nickname")

    class Meta:
        model = Entry
        fields = ["place", "member", "player", "prize", "knockouts", "bounties_won", "rebuys"]


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    url = serializers.SerializerMethodField()
    entries = serializers.IntegerField(source="entry_count")
    results = ResultSerializer(many=True)

    class Meta:
        model = Tournament
        fields = [
            *("url", "id", "name", "status", "starts_at", "started_at", "ended_at", "betting"),
            *("buy_in", "bounty", "starting_stack", "entries", "prize_pool", "results"),
        ]

    def get_url(self, tournament: Tournament) -> str:
        arguments = [tournament.club.slug, tournament.pk]
        return reverse("api:tournament-detail", arguments, request=self.context["request"])


class TournamentViewSet(viewsets.ReadOnlyModelViewSet[Tournament]):
    serializer_class = TournamentSerializer
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Tournament]:
        club = membership_or_404(player_of(self.request), self.kwargs["slug"]).club
        placed = Entry.objects.exclude(place=None).select_related("member").order_by("place", "pk")
        tournaments = club.tournaments.filter(practice=False)
        return tournaments.prefetch_related(Prefetch("entries", placed, to_attr="results"))
