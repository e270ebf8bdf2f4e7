import pytest
from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.harness.waiting import wait_until
from cash.services import running, sitting
from tests.helpers.browser import LAPTOP, is_to_act
from tests.helpers.games import balance


@pytest.mark.embedded
@pytest.mark.thorough
def test_two_friends_play_a_cash_game_and_are_paid_when_it_closes(site, browser, owner, member):
    home = owner.club.get_absolute_url()
    host, friend = (
        browser.session_of(owner, site.web.url, home, LAPTOP),
        browser.session_of(member, site.web.url, home),
    )
    host.get_by_role("link", name="New cash game").click()
    host.get_by_role("button", name="Open the table").click()
    host.get_by_role("link", name="Sit here").nth(3).click()
    expect(host.get_by_label("Chips to bring")).to_have_value("200")
    host.get_by_role("button", name="Sit down").click()

    friend.get_by_role("link", name="1 of 9 seats taken").click()  # without a reload
    friend.get_by_role("link", name="Take any seat").click()
    friend.get_by_label("Chips to bring").fill("80")
    friend.get_by_role("button", name="Sit down").click()
    small_blind = wait_until(lambda: next(filter(is_to_act, (host, friend)), None))
    assert (balance(owner), balance(member), owner.seats.get().number) == (9800, 9920, 4)

    host.evaluate("window.neverLeft = true")
    host.get_by_label("Chips to bring").fill("50")
    key = host.locator(".add-chips [name=key]")
    before = key.input_value()
    host.evaluate("document.body.dispatchEvent(new Event('changed'))")  # as when someone sits down
    expect(key).not_to_have_value(before)
    expect(host.get_by_label("Chips to bring")).to_be_focused()
    host.get_by_role("button", name="Add chips").click()
    expect(host.get_by_text("50 more will be in your stack")).to_be_visible()
    assert balance(owner) == 9750
    expect(host.get_by_label("Chips to bring")).to_have_value("")
    friend.locator("#open-menu").click()
    friend.get_by_label("Chips to bring").fill("5000")
    friend.get_by_role("button", name="Add chips").click()
    expect(friend.locator("#notices .error")).to_be_visible()
    host.get_by_role("button", name="Sit out at the next big blind").click()
    host.get_by_role("button", name="Keep playing past the big blind").click()
    expect(host.get_by_role("button", name="Sit out at the next big blind")).to_be_visible()
    assert host.evaluate("window.neverLeft")

    host.get_by_role("button", name="Close the table").click()
    wait_until(lambda: owner.club.cash_games.get().hands_left == 0)
    small_blind.locator("#fold").click()
    expect(friend.get_by_text("everyone has been paid")).to_be_visible()
    friend.locator("#host-panel").get_by_role("link", name="Session sheet").click()
    net = -1 if small_blind is friend else 1
    expect(friend.get_by_role("row", name="Marta")).to_contain_text(f"{net:+}".replace("-", "−"))
    assert (balance(owner), balance(member)) == (10_000 - net, 10_000 + net)


@pytest.mark.embedded
@pytest.mark.thorough
@pytest.mark.parametrize("is_answer_lost", [False, True])
def test_chips_are_bought_once_however_slow_the_answer(web, browser, owner, time, is_answer_lost):
    game = running.open_game(owner, name="Kitchen")
    sitting.sit_down(game, owner, 1, 100)
    page = browser.session_of(owner, web, game.table.get_absolute_url(), LAPTOP)
    held = []
    page.route(
        "**" + reverse("top-up", args=[game.club.slug, game.pk]),
        lambda route: route.continue_() if held else held.append(route),
    )
    key = page.locator(".add-chips [name=key]")
    page.get_by_label("Chips to bring").fill("20")
    before = key.input_value()
    page.get_by_role("button", name="Add chips").click()
    page.evaluate("document.body.dispatchEvent(new Event('changed'))")
    expect(key).not_to_have_value(before)

    held[0].fetch()  # the server acts, but the page hears nothing
    if is_answer_lost:
        held[0].abort()
    else:
        page.get_by_role("button", name="Add chips").click()
    expect(page.get_by_text("20 more will be in your stack")).to_be_visible()
    assert balance(owner) == 10_000 - 120
