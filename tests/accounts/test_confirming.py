"""Forms that ask a player who is logged in for their password."""

from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessAttempt
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from tests.accounts.visitors import PASSWORD, log_in, with_password

LOCKED = 429
NEW, WRONG, ADDRESS = "pocket rockets again", "a wrong guess", "new@example.org"


@pytest.fixture(params=["change-password", "change-email", "delete-account"])
def confirm(request, as_, member):
    browser = as_(with_password(member))

    def send(password, **more):
        form = {"password": password, "email": ADDRESS}
        if request.param == "change-password":
            form = {"old_password": password, "new_password1": NEW, "new_password2": NEW}
        return browser.post(reverse(request.param), form | more)

    with time_machine.travel(timezone.now(), tick=False):
        yield send


def test_ten_wrong_passwords_lock_the_form_and_the_log_in_for_five_minutes(confirm):
    before = list(Player.objects.values())
    statuses = [confirm(WRONG, username=f"decoy {at}").status_code for at in range(10)]
    assert statuses == [200] * 9 + [LOCKED]
    assert confirm(PASSWORD).status_code == log_in("Marta").status_code == LOCKED
    assert list(Player.objects.values()) == before
    with time_machine.travel(timezone.now() + timedelta(minutes=5, seconds=1), tick=False):
        assert confirm(PASSWORD).status_code == 302


def test_wrong_log_ins_count_towards_the_same_ten(confirm):
    for _ in range(9):
        log_in("marta", WRONG)
    assert confirm(WRONG).status_code == LOCKED


def test_the_right_password_starts_the_count_again(confirm):
    assert "That is not your password." in confirm(WRONG).text
    confirm(PASSWORD)
    assert not AccessAttempt.objects.exists()


def test_the_count_keeps_nothing_that_was_typed(confirm):
    confirm(WRONG)
    kept = AccessAttempt.objects.get().post_data
    assert not [typed for typed in (WRONG, NEW, ADDRESS) if typed in kept]
