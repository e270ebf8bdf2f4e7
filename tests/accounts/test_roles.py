import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import Member, Role
from accounts.refusals import Refused
from accounts.services import members
from benchmarks.harness.people import make_member
from tests.accounts.visitors import url
from tests.helpers.games import balance

STEPPING_DOWN = {
    "demoted": lambda owner: members.set_role(owner, owner, Role.DIRECTOR),
    "removed": lambda owner: members.remove_member(owner, owner),
    "leaving": members.leave_club,
}


def fresh(member):
    return Member.objects.get(pk=member.pk)


def test_a_new_role_counts_from_the_next_click(as_, owner, member, club):
    client = as_(member)
    for role, status in [(Role.DIRECTOR, 200), (Role.MEMBER, 403)]:
        as_(owner).post(url("set-role", club, member.pk), {"role": role})
        assert client.get(url("invitations", club)).status_code == status


@pytest.mark.parametrize("how", STEPPING_DOWN)
def test_the_last_owner_must_hand_over_first(owner, member, how):
    with pytest.raises(Refused, match="A club needs an owner"):
        STEPPING_DOWN[how](owner)
    members.set_role(owner, member, Role.OWNER)
    STEPPING_DOWN[how](owner)
    assert not fresh(owner).is_owner


def test_a_director_removes_only_ordinary_members(owner, director, member, club):
    for admin in (owner, make_member(club, "Dorota", Role.DIRECTOR)):
        with pytest.raises(PermissionDenied):
            members.remove_member(director, admin)
    members.remove_member(director, member)
    assert fresh(member).status == Member.Status.REMOVED


def test_a_role_lost_since_the_request_began_is_not_honoured(owner, director, member):
    members.set_role(owner, fresh(director), Role.MEMBER)
    with pytest.raises(PermissionDenied):
        members.remove_member(director, member)


def test_a_role_means_nothing_in_another_club(outsider, member):
    with pytest.raises(PermissionDenied):
        members.remove_member(outsider, member)


def test_removal_shuts_the_club_until_an_admin_undoes_it(as_, owner, director, club):
    client = as_(director)
    as_(owner).post(url("remove-member", club, director.pk))
    assert client.get(club.get_absolute_url()).status_code == 404
    as_(owner).post(url("reinstate-member", club, director.pk))
    assert client.get(club.get_absolute_url()).status_code == 200
    assert (fresh(director).role, balance(director)) == (Role.MEMBER, 10_000)


def test_someone_who_has_gone_cannot_be_given_a_role(as_, owner, member, club):
    members.leave_club(member)
    page = as_(owner).post(url("set-role", club, member.pk), {"role": "owner"}, follow=True)
    assert "Marta is no longer in the club" in page.text
    assert fresh(member).role == Role.MEMBER
