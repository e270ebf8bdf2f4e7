import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import audit
from accounts.models import Club, Player
from hands.models import ArchivedHand
from tables.models import LiveHand
from tests.helpers.games import deal, people, play_out, started


@pytest.mark.thorough
def test_the_demo_fills_every_page_and_leaves_the_real_club_alone(real_db, owner, club, time):
    real_hand = play_out(deal(time, started(owner, people(club, 3)).open_tables.get())).hand

    call_command("demo", "--weeks", "1", stdout=(said := StringIO()))

    demo = Club.objects.exclude(pk=club.pk).get()
    assert LiveHand.objects.get().pk == real_hand.id
    assert ArchivedHand.objects.filter(club=demo, showdown=True).exists()
    assert not demo.members.filter(is_bot=True).exists()
    assert not Player.objects.filter(nickname="Kicker").exists()
    assert audit.find_problems() == []
    nickname, password = re.findall(r"(?:Nickname|Password): (.+)", said.getvalue())
    client = Client()
    client.post("/log-in/", {"username": nickname, "password": password})
    for page in ("", "league/", "stats/", "hands/", "members/", "cash/"):
        answer = client.get(f"{demo.get_absolute_url()}{page}")
        assert answer.status_code == 200
        assert 'class="empty"' not in answer.text, page


def test_too_long_a_season_is_refused():
    with pytest.raises(CommandError, match="1 to 20, not 99"):
        call_command("demo", "--weeks", "99")
