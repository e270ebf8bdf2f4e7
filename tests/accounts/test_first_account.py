import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Club, Member, Player, Role
from accounts.services.players import first_account_path
from tests.accounts.visitors import PASSWORD, logged_in_as

pytestmark = pytest.mark.django_db
FORM = {"nickname": "Ania", "password": PASSWORD, "name": "Łódź Club", "time_zone": "Europe/Warsaw"}


def test_the_printed_link_makes_the_operator_and_their_club(client):
    assert client.post(first_account_path(), FORM).url == "/clubs/lodz-club/"
    owner = Member.objects.get()
    assert (owner.role, owner.player.is_operator) == (Role.OWNER, True)
    assert logged_in_as(client) == "Ania"


def test_no_other_link_makes_it(client):
    assert client.post(f"/setup/{'0' * 32}/", FORM).status_code == 404
    assert not Player.objects.exists()


def test_no_page_gives_the_link_away(client):
    page = client.get("/", follow=True).text
    assert "no accounts yet" in page
    assert "/setup/" not in page


def test_each_site_has_its_own_link(settings):
    ours = first_account_path()
    settings.SECRET_KEY = "another site's key"
    assert first_account_path() != ours


def test_the_link_works_once(client):
    path = first_account_path()
    client.post(path, FORM)
    assert Client().post(path, FORM | {"nickname": "Ben"}).status_code == 404
    assert (Player.objects.count(), Club.objects.count()) == (1, 1)


@pytest.mark.parametrize("mistake", [{"password": "short"}, {"time_zone": "Mars"}, {"name": " "}])
def test_a_mistake_does_not_use_the_link_up(client, mistake):
    assert client.post(first_account_path(), FORM | mistake).context["form"].errors
    assert first_account_path()


def test_createsuperuser_points_to_the_link():
    with pytest.raises(CommandError, match="one-time link"):
        call_command("createsuperuser")
