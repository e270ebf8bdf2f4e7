from datetime import timedelta

import pytest
import segno
import time_machine
from django.utils.html import escape

from accounts.models import Member, Player, Role
from accounts.refusals import Refused
from accounts.services import invitations, members, wallets
from accounts.services.players import new_player
from tests.accounts.visitors import PASSWORD, logged_in_as, sign_up, url
from tests.helpers.games import balance


def test_one_link_lets_many_people_in(club, invitation):
    for nickname in ("Ania", "Ben"):
        assert logged_in_as(sign_up(invitation, nickname).client) == nickname
        joined = club.members.active().get(nickname=nickname)
        assert (joined.role, balance(joined)) == (Role.MEMBER, 10_000)


def test_the_qr_code_holds_the_link(as_, director, club, invitation):
    page = as_(director).get(url("invitations", club)).text
    link = f"http://testserver{invitation.get_absolute_url()}"
    assert f">{link}<" in page
    assert escape(segno.make_qr(link).svg_data_uri(scale=6, light="#fff")) in page


def test_a_host_on_localhost_gets_links_that_phones_can_open(as_, owner, club, settings, tmp_path):
    def page():
        return as_(owner).get(url("invitations", club), headers={"Host": "localhost:8000"}).text

    assert "only on this computer" in page()
    assert "serve --lan" in page()
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "address").write_text("http://laptop.example:8000")
    assert "http://laptop.example:8000/join/" in page()
    assert "work only on" not in page()
    (tmp_path / "address").write_text("http://192.168.1.20:8000")
    assert "only on the same Wi-Fi" in page()


@pytest.mark.parametrize(("minutes", "status"), [(-1, 200), (1, 404)])
def test_a_link_lasts_fourteen_days(club, invitation, minutes, status):
    with time_machine.travel(club.created_at + timedelta(days=14, minutes=minutes)):
        assert sign_up(invitation, "Ania").status_code == status
    assert Player.objects.filter(nickname="Ania").exists() == (status == 200)


def test_revoking_ends_that_link_alone(as_, director, club, invitation):
    another = invitations.create_invitation(director)
    as_(director).post(url("revoke", club, invitation.pk))
    assert sign_up(invitation, "Ania").status_code == 404
    assert sign_up(another, "Ania").status_code == 200


def test_a_link_revoked_while_the_password_is_hashed_lets_nobody_in(owner, invitation):
    invitations.revoke_invitation(owner, invitation.pk)
    with pytest.raises(Refused, match="run out"):
        invitations.join(invitation, new_player("Ania", PASSWORD))


def test_a_player_joins_a_second_club_with_one_press(as_, outsider, club, invitation):
    client, link = as_(outsider), invitation.get_absolute_url()
    client.get(link)
    assert outsider.player.memberships.count() == 1
    assert client.post(link).url == client.post(link).url == club.get_absolute_url()
    assert club.members.get(player=outsider.player).role == Role.MEMBER


def test_a_link_does_not_let_a_removed_member_back(as_, owner, member, invitation):
    members.remove_member(owner, member)
    assert "You were removed" in as_(member).post(invitation.get_absolute_url()).text
    assert Member.objects.get(pk=member.pk).status == Member.Status.REMOVED


def test_whoever_left_comes_back_to_their_wallet_without_their_role(as_, director, invitation):
    wallets.take_back(director, director, 9000, "Lost", key="a")
    members.leave_club(director)
    as_(director).post(invitation.get_absolute_url())
    assert Member.objects.active().get(pk=director.pk).role == Role.MEMBER
    assert balance(director) == 1000


def test_a_full_club_takes_nobody_by_any_door(owner, director, member, invitation, monkeypatch):
    members.leave_club(director)
    members.remove_member(owner, member)
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    assert "A club can have 1 members" in sign_up(invitation, "Ania").text
    assert not Player.objects.filter(nickname="Ania").exists()
    with pytest.raises(Refused, match="A club can have"):
        invitations.join(invitation, director.player)
    with pytest.raises(Refused, match="A club can have"):
        members.reinstate_member(owner, member)


def test_a_club_has_at_most_twenty_open_links(as_, owner, club):
    for _ in range(19):
        invitations.create_invitation(owner)
    assert "Revoke one first" in as_(owner).post(url("invitations", club), follow=True).text
    assert club.invitations.count() == 20
