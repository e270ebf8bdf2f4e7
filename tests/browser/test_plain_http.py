"""Phones on the host's Wi-Fi get plain HTTP, where browsers withhold some of their features."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.services.invitations import create_invitation
from benchmarks.harness.waiting import wait_until
from tests.helpers.browser import LAPTOP, is_to_act
from tests.helpers.games import deal, started
from tests.helpers.rooms import Desk

pytestmark = pytest.mark.embedded

GIVEN = """[isSecureContext, crypto.subtle, crypto.randomUUID, navigator.clipboard,
    navigator.wakeLock].some(Boolean)"""


@pytest.fixture
def visit(web, browser):
    def visit(member, path, *viewport):
        page = browser.session_of(member, web.replace("127.0.0.1", "laptop.test"), path, *viewport)
        assert page.evaluate("isSecureContext") is page.evaluate(GIVEN) is False
        return page

    return visit


def test_a_hand_is_played_and_its_deal_is_checked(visit, owner, member, time):
    table = started(owner, [owner, member]).open_tables.get()
    deal(time, table)
    pages = [visit(each, table.get_absolute_url()) for each in (owner, member)]
    page = wait_until(lambda: next(filter(is_to_act, pages), None))
    page.locator("#fold").click()
    expect(page.locator("#log")).to_contain_text("folds")

    page.set_viewport_size(LAPTOP)
    replay = page.get_by_role("link", name="Replay, and check the deal")
    page.goto(replay.evaluate("link => link.href"))
    expect(page.locator("#deal-badge")).to_have_text("✓ Deal checked")


@pytest.mark.thorough
def test_an_invitation_is_copied(visit, owner, club):
    invitation = create_invitation(owner)
    page = visit(owner, reverse("invitations", args=[club.slug]))
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    page.evaluate("document.body.append(Object.assign(document.createElement('input'), {id: 'p'}))")
    page.locator("#p").press("ControlOrMeta+V")
    origin = page.evaluate("location.origin")
    expect(page.locator("#p")).to_have_value(origin + invitation.get_absolute_url())


@pytest.mark.thorough
def test_the_television_follows_the_room(visit, owner):
    desk = Desk.opened(owner, ["Ania", "Bartek", "Celina"])
    television = visit(owner, reverse("television", args=[desk.night.clock_token]), LAPTOP)
    television.keyboard.press("Enter")  # where it may, this asks to keep the screen on
    desk.bust("Celina")
    expect(television.locator(".numbers")).to_contain_text("2 / 3")
