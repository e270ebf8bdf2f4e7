import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from accounts.access import membership_or_404
from accounts.models import Player
from accounts.services import invitations, passwords
from api.models import Token
from api.services import make_token
from tests.accounts.visitors import PASSWORD, with_password
from tests.api.asking import CLUB, error_of
from tests.helpers.tokens import with_token

NEW = "pocket rockets again"


def change(browser, player, old=PASSWORD):
    form = {"old_password": old, "new_password1": NEW, "new_password2": NEW}
    page = browser.get(reverse("change-password"))
    return page, browser.post(reverse("change-password"), form, follow=True)


def reset(browser, player):
    player.refresh_from_db()
    page = browser.get(passwords.issue_reset_path(player), follow=True)
    return page, browser.post(page.request["PATH_INFO"], {"password": NEW}, follow=True)


@pytest.mark.parametrize("renew", [change, reset])
def test_a_new_password_ends_the_players_tokens_in_every_club(as_, member, owner, outsider, renew):
    player = with_password(member).player
    invitations.join(outsider.club.invitations.get(), player)
    make_token(player.memberships.get(club=outsider.club), "Elsewhere")
    own, anothers = with_token(member), with_token(owner)
    before, after = renew(as_(member), player)
    assert error_of(own.get(CLUB)) == (401, "invalid_token")
    assert anothers.get(CLUB).status_code == 200
    assert Token.objects.get().member == owner
    assert "ends your API tokens" in before.text
    assert "API tokens have ended" in after.text


def test_a_refused_change_ends_no_token(as_, member):
    program = with_token(with_password(member))
    change(as_(member), member.player, old="a wrong guess")
    assert program.get(CLUB).status_code == 200


def test_a_request_let_in_under_the_old_password_makes_no_token(member):
    under_way = membership_or_404(Player.objects.get(pk=member.player_id), member.club.slug)
    passwords.reset_password(member.player, NEW)
    with pytest.raises(PermissionDenied):
        make_token(under_way, "Just in time")
