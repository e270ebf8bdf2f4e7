import re
import socket
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models import Member, Role
from accounts.refusals import Refused
from accounts.services import members
from api import throttling
from api.models import Token
from api.services import MAX_TOKENS, make_token
from tests.api.asking import CLUB, error_of, get
from tests.helpers.tokens import with_token

PAGE = "/clubs/friday-club/api/"


def test_a_token_is_shown_once_and_stored_only_as_a_digest(as_, client, member):
    browser = as_(member)
    made = browser.post(PAGE, {"name": "Sheet"})
    (secret,) = set(re.findall("kareta_[0-9a-f]{64}", made.text))
    assert "no-store" in made["Cache-Control"]
    assert secret[7:] not in browser.get(PAGE).text + repr(Token.objects.values().get())
    assert "already have a token" in browser.post(PAGE, {"name": "Sheet"}).text  # a reload
    for scheme in ("Bearer", "Token", "bearer"):
        assert client.get(CLUB, headers={"Authorization": f"{scheme} {secret}"}).status_code == 200
    assert error_of(client.get(CLUB, {"token": secret})) == (401, "not_authenticated")
    browser.post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    revoked = client.get(CLUB, headers={"Authorization": f"Bearer {secret}"})
    assert error_of(revoked) == (401, "invalid_token")


@pytest.mark.parametrize("header", ["Bearer", "Bearer ", "Bearer a b", "Bearer \xff"])
def test_a_bad_token_is_refused_even_beside_a_session(as_, member, header):
    answer = as_(member).get(CLUB, headers={"Authorization": header})
    assert error_of(answer) == (401, "invalid_token")


def test_a_token_lists_only_its_own_club(as_, api, member, outsider):
    members.add_member(outsider.club, "Marta", player=member.player)
    found = [len(each.get("/api/v1/clubs/").json()["results"]) for each in (api, as_(member))]
    assert found == [1, 2]


def test_a_token_has_its_owners_present_role(owner, director):
    client = with_token(director)
    assert get(client, f"members/{owner.pk}/")["balance"] == 10_000
    members.set_role(owner, director, Role.MEMBER)
    assert get(client, f"members/{owner.pk}/")["balance"] is None


def test_leaving_ends_tokens_and_a_request_from_before_makes_no_more(api, member):
    members.leave_club(Member.objects.get(pk=member.pk))
    with pytest.raises(PermissionDenied):
        make_token(member, "Late")
    assert not Token.objects.exists()


def test_a_member_can_have_only_so_many(member):
    for number in range(MAX_TOKENS):
        make_token(member, str(number))
    with pytest.raises(Refused, match="Revoke one"):
        make_token(member, "One more")


def test_use_is_noted_only_every_few_minutes(api):
    began, noted = timezone.now(), []
    for minutes in (0, 4, 5):
        with time_machine.travel(began + timedelta(minutes=minutes), tick=False):
            api.get(CLUB)
        noted.append(round((Token.objects.get().last_used_at - began).total_seconds() / 60))
    assert noted == [0, 0, 5]


@pytest.fixture
def minute(settings, monkeypatch):
    """Twenty seconds into a minute in which each player may ask twice."""
    settings.API_REQUESTS_A_MINUTE = 2
    monkeypatch.setattr(throttling, "_own_counts", throttling._OwnCounts())
    with time_machine.travel(timezone.now().replace(second=20, microsecond=0), tick=False) as clock:
        yield clock


@pytest.mark.parametrize("redis", ["absent", "down"])
def test_requests_are_limited_for_each_player(api, as_, owner, member, minute, settings, redis):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{deaf.getsockname()[1]}" if redis == "down" else ""
        assert [each.get(CLUB).status_code for each in (api, as_(member))] == [200, 200]
        refused = with_token(member).get(CLUB)
        assert (error_of(refused), refused["Retry-After"]) == ((429, "throttled"), "40")
        assert with_token(owner).get(CLUB).status_code == 200
        minute.shift(40)
        assert api.get(CLUB).status_code == 200


def test_processes_share_the_limit_through_redis(api, redis_server, minute, settings, monkeypatch):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(throttling, "_REDIS_PATIENCE_SECONDS", 30)
    statuses = []
    for _process in range(3):
        monkeypatch.setattr(throttling, "_own_counts", throttling._OwnCounts())
        statuses.append(api.get(CLUB).status_code)
    assert statuses == [200, 200, 429]
