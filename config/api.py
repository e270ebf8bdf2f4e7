"""The routes of ``/api/v1/``."""

from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.routers import SimpleRouter

from accounts.api.clubs import ClubViewSet
from tournaments.api import TournamentViewSet

app_name = "api"


@api_view()
def root(request: Request) -> Response:
    return Response({"clubs": reverse("api:club-list", request=request)})


router = SimpleRouter(use_regex_path=False)
router.register("clubs", ClubViewSet, "club")
router.register("clubs/<slug:slug>/tournaments", TournamentViewSet, "tournament")

urlpatterns = [path("", root, name="root"), *router.urls]
