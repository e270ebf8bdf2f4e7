"""A running tournament as its players and its director see it."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.waiting import wait_until
from realtime.announcing import announce
from tables import loading
from tables.models import Action, Table
from tests.helpers.browser import LAPTOP
from tests.helpers.games import (
    act,
    balance,
    fresh,
    people,
    players_at,
    scheduled,
    set_stacks,
    showdown,
    started,
    table_of,
    to_act,
)
from tournaments.services import directing


def let_it_deal(time, table):
    table.refresh_from_db()
    time.now = max(time.now, table.next_deal_at)
    announce(Table.topic_of(table.pk))
    return wait_until(lambda: (state := loading.load(table.pk)).table.in_hand and state)


@pytest.mark.thorough
def test_a_moved_player_is_followed_by_their_browser_and_plays_on(web, browser, owner, club, time):
    tournament = started(owner, people(club, 9), table_size=5)
    long, short = tournament.open_tables.order_by("pk")
    mover = players_at(long)[0]  # first for the big blind, at a table that has not dealt yet
    page = browser.session_of(mover, web, long.get_absolute_url())
    expect(page.locator(".seat:not(.empty)")).to_have_count(5)

    Table.objects.filter(pk=long.pk).update(next_deal_at=time.now + 1000, version=100)
    showdown(time, tournament, *players_at(short)[:2])
    expect(page.get_by_text("You were moved to table 2 to keep the tables level.")).to_be_visible()
    assert page.url == web + short.get_absolute_url()

    state = let_it_deal(time, short)
    if state.hand.position_of(mover.pk) is None:  # sat down between the button and the blinds
        while not state.hand.play.finished:
            state = act(state, "fold")
        state = let_it_deal(time, short)
    while to_act(state) != mover:
        state = act(state, *state.hand.play.options().check_or_call())
    page.locator("#call").click()
    expect(page.locator("#log")).to_contain_text(f"{mover.nickname} c")
    assert Action.objects.latest("pk").position == state.hand.position_of(mover.pk)


@pytest.mark.thorough
def test_the_start_takes_a_player_to_their_seat_from_any_page_but_only_once(
    web, browser, owner, member
):
    tournament = scheduled(owner, [owner, member])
    page = browser.session_of(member, web, "/account/")
    directing.start_now(owner, tournament)
    page.wait_for_url(web + table_of(tournament, member).get_absolute_url())
    expect(page.locator(".seat.mine")).to_contain_text("Marta")
    page.get_by_role("link", name="Lobby", exact=True).click()
    expect(page.get_by_role("link", name="Back to your table")).to_be_visible()
    assert page.url == web + tournament.get_absolute_url()


@pytest.mark.thorough
def test_a_busted_player_rebuys_from_the_table(web, browser, owner, member, director, time):
    tournament = started(owner, [owner, member, director], late_levels=2, second_chance="rebuy")
    page = browser.session_of(member, web, table_of(tournament, member).get_absolute_url())
    expect(page.locator(".seat.mine")).to_contain_text("10,000")
    showdown(time, tournament, owner, member)
    expect(page.locator("#verdict")).to_contain_text("Two pair, aces and twos")
    page.get_by_role("button", name="Rebuy · 100").click()
    expect(page.locator(".seat.mine .stack")).to_have_text("10,000")
    assert balance(member) == 9800


@pytest.mark.thorough
def test_the_director_is_called_pauses_and_announces_and_the_players_make_a_deal(
    web, browser, owner, member
):
    tournament = started(owner, [owner, member])
    set_stacks(tournament, {owner: 15_000, member: 5000})
    path = table_of(tournament, member).get_absolute_url()
    host, player = (
        browser.session_of(owner, web, path, LAPTOP),
        browser.session_of(member, web, path),
    )

    player.get_by_role("button", name="Menu").click()
    player.get_by_role("button", name="Call the director").click()
    expect(host.get_by_text("Marta calls the director to table 1")).to_be_visible()
    host.get_by_role("button", name="Pause the tournament").click()
    expect(player.locator("#level")).to_have_text("Paused")

    host.get_by_role("link", name="Director’s console").click()
    host.get_by_label("Say to every table").fill("<i>Pizza</i> is here")
    host.get_by_role("button", name="Announce").click()
    expect(player.get_by_text("The director: <i>Pizza</i> is here")).to_be_visible()
    host.get_by_role("link", name="Back to your table").click()

    player.get_by_role("button", name="Menu").click()
    player.get_by_role("link", name="Propose a deal").click()
    player.get_by_label("By chips").check()
    player.get_by_role("button", name="Propose it").click()
    player.get_by_role("button", name="Accept").click()
    expect(host.get_by_role("img", name="accepted")).to_be_visible()
    host.get_by_role("button", name="Accept").click()
    expect(player.get_by_text("You finished 2nd")).to_be_visible()
    expect(player.get_by_text(f"First place: {owner}")).to_be_visible()
    assert (fresh(tournament).ending, balance(owner), balance(member)) == ("deal", 10_050, 9950)


@pytest.mark.thorough
def test_a_player_left_behind_at_a_broken_table_is_led_to_one_in_play(
    web, browser, owner, club, time
):
    tournament = started(owner, people(club, 4), table_size=3)
    table = next(each for each in tournament.open_tables if each.seats.count() == 2)
    winner, loser = players_at(table)
    page = browser.session_of(loser, web, table.get_absolute_url())
    expect(page.locator(".seat.mine")).to_be_visible()

    showdown(time, tournament, winner, loser)
    page.get_by_role("link", name="Watch another table").click()
    expect(page.get_by_role("button", name="Just watch")).to_be_visible()
    expect(page.get_by_role("link", name="Chip counts", exact=True)).to_be_visible()
    assert page.url == web + tournament.open_tables.get().get_absolute_url()
