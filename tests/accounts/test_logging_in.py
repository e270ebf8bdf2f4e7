from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from accounts.services import passwords
from tests.accounts.visitors import PASSWORD, log_in, logged_in_as, with_password

LOCKED = 429
both_pages = pytest.mark.parametrize("page", ["log-in", "admin:login"])


@pytest.fixture(autouse=True)
def _marta_and_a_still_clock(member):
    with_password(member)
    with time_machine.travel(timezone.now(), tick=False):
        yield


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time), tick=False)


def guess(times, nickname="Marta", **request):
    for _ in range(times):
        log_in(nickname, "a wrong guess", **request)


@pytest.mark.parametrize(("days", "status"), [(364, 200), (366, 302)])
def test_a_log_in_lasts_a_year(client, days, status):
    assert log_in("Marta", client=client).cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    with later(days=days):
        assert client.get(reverse("account")).status_code == status


@both_pages
def test_ten_wrong_passwords_lock_the_account(page):
    guess(10, page=page)
    assert log_in("Marta", page=page).status_code == LOCKED
    assert "Too many tries" in log_in("Marta").content.decode()


def test_a_right_password_starts_the_count_again():
    for _ in range(2):
        guess(9)
        assert logged_in_as(log_in("Marta").client) == "Marta"


def test_other_spellings_addresses_and_browsers_buy_no_more_tries():
    for at, spelling in enumerate(["marta", "MARTA", " Marta", "\uff2darta", "Mar\u200dta"] * 2):
        guess(1, spelling, REMOTE_ADDR=f"127.0.0.{at + 2}", headers={"User-Agent": f"phone {at}"})
    assert log_in("Marta").status_code == LOCKED


def test_others_in_the_same_room_still_get_in(director):
    with_password(director)
    guess(12)
    assert logged_in_as(log_in("Darek").client) == "Darek"


def test_the_lock_lifts_after_five_minutes_however_often_it_is_tried():
    guess(10)
    with later(minutes=4, seconds=59):
        assert log_in("Marta").status_code == LOCKED
    with later(minutes=5, seconds=1):
        assert logged_in_as(log_in("Marta").client) == "Marta"


def test_a_reset_lifts_the_lock(member):
    guess(10)
    passwords.reset_password(member.player, PASSWORD + "!")
    assert logged_in_as(log_in("Marta", PASSWORD + "!").client) == "Marta"


@both_pages
@pytest.mark.parametrize("field", ["username", "password", "next"])
@pytest.mark.parametrize(
    "text", ["x" * 9000, "Mar\0ta", "\ufdfa" * 20], ids=["long", "nul", "wide"]
)
def test_odd_input_is_only_a_failed_log_in(client, page, field, text):
    form = {"username": "Marta", "password": "a wrong guess", field: text}
    assert client.post(reverse(page), form).status_code == 200
    assert logged_in_as(client) is None


def test_a_log_in_never_leads_to_another_site():
    assert log_in("Marta", query_params={"next": "//elsewhere.example/"}).url == "/"


def test_logging_out_twice_ends_on_the_plain_log_in_page(client):
    log_in("Marta", client=client)
    for _ in range(2):
        assert client.post(reverse("log-out")).url == reverse("log-in")
        assert logged_in_as(client) is None
