"""What all of the REST API shares, and its clubs."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import pagination, serializers, viewsets
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.access import player_of
from accounts.models import Club, Member


class Pagination(pagination.CursorPagination):
    page_size = 50
    ordering = "-id"


def describe_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Give every error one shape: ``{"error": {"code": ..., "message": ...}}``."""
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"error": {"code": detail.code, "message": detail}}
    return response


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
