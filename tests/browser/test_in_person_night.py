"""A night in a room: two directors' phones, a player's, and the television beside them."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from leagues.services.seasons import start_season
from rooms.services import clock, entries
from sheets.importing import read_file
from tests.helpers.games import showdown, started
from tests.helpers.rooms import Desk
from tests.helpers.screens import serious_violations
from tournaments.models import Tournament

pytestmark = pytest.mark.embedded

TELEVISION = {"width": 1920, "height": 1080}
WALK_INS = ["Ania", "Bartek", "Celina", "Edek", "Franek", "Gosia", "Hubert", "Iza", "Jurek", "Kuba"]
WALK_INS += ["Łucja"]
COUNT_NOTES = """
    globalThis.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
"""


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def latest_step(page):
    return page.locator(".latest")


def seat_of(desk, name):
    return "Table {}, seat {}".format(*desk.chairs()[name])


def bust(page, loser, winner):
    """Two taps."""
    press(page, re.compile(rf"^\d+ {loser}$"), "link")
    press(page, winner)
    expect(latest_step(page)).to_contain_text(f"{loser} is out, to {winner}.")


def fits_the_screen(page):
    return page.evaluate(
        """[...document.querySelectorAll('.face *, .numbers *, .prizes, .news *')].every((each) => {
            const spills = each.scrollWidth > each.clientWidth;
            return !spills && each.getBoundingClientRect().bottom <= innerHeight;
        })"""
    )


def test_a_night_of_fourteen_joins_the_season(web, browser, owner, director, member, club, time):
    today, week = timezone.localdate(), timedelta(weeks=1)
    rules = {"scoring": "formula", "formula": "field - place + 1"}
    start_season(owner, name="Winter", starts_on=today - week, ends_on=today + week, **rules)
    rows = [
        f"{today - week},Old Cup,{place},{name}"
        for place, name in ((1, "Olga"), (2, "Marta"), (3, "Ania"))
    ]
    read_file("results", "\n".join(["date,tournament,place,player", *rows]).encode()).carry_out(
        owner
    )
    showdown(time, started(owner, [owner, member]), member, owner)

    phone = browser.session_of(owner, web, club.get_absolute_url())
    press(phone, "New in-person night", "link")
    phone.get_by_label("Name", exact=True).fill("Kitchen Cup")
    phone.get_by_label("Buy-in").fill("50")
    phone.get_by_label("Unit").fill("zł")
    phone.get_by_label("Your chips’ values").fill("25, 100, 500, 1000")
    press(phone, "Schedule it")
    press(phone, "Director’s desk", "link")
    television = browser.session(TELEVISION)
    television.goto(phone.get_by_label("The clock’s link").input_value())
    desk = Desk(owner, Tournament.objects.get(venue="room"))

    press(phone, "Check players in", "link")
    for name in ("Olga", "Darek"):
        press(phone, name)
        expect(latest_step(phone)).to_contain_text(f"{name} is checked in.")
    for name in WALK_INS[2:]:
        desk.do(entries.check_in, name, paid=True)
    for name in WALK_INS[:2]:
        phone.get_by_label("Member or walk-in").fill(name)
        phone.keyboard.press("Enter")
        expect(latest_step(phone)).to_contain_text(f"{name} is checked in.")
        expect(phone.get_by_label("Member or walk-in")).to_be_focused()
    phone.get_by_label("Paid").uncheck()
    press(phone, "Marta")
    press(phone, "Owes 50 zł")
    expect(phone.get_by_text("700 of 700 zł paid")).to_be_visible()
    assert serious_violations(phone) == []

    press(phone, "Desk", "link")
    press(phone, "Draw the seats")
    expect(television.locator(".seats ol li")).to_have_count(14)
    assert (len(desk.at_table(1)), len(desk.at_table(2))) == (7, 7)
    player = browser.session_of(member, web, desk.night.get_absolute_url())
    expect(player.locator(".my-chair")).to_have_text(seat_of(desk, "Marta"))
    press(phone, "Start the clock")
    for screen in (television, player, phone):
        expect(screen.locator("[data-clock=blinds]")).to_have_text("25 / 50")
    expect(television.locator(".prizes li")).to_have_text(["1 350 zł", "2 210 zł", "3 140 zł"])
    time.now += 60

    # The wrong player is put out, and the second director puts it right.
    second = browser.session_of(director, web, club.get_absolute_url())
    press(second, "Desk", "link")
    wronged, winner = desk.at_table(1)[:2]
    bust(phone, wronged, winner)
    expect(television.locator(".numbers")).to_contain_text("13 / 14")
    expect(latest_step(second)).to_contain_text(f"{wronged} is out")
    press(second, "Undo")
    expect(television.locator(".numbers")).to_contain_text("14 / 14")
    expect(latest_step(phone)).to_contain_text("undone by Darek")
    second.close()

    def guests_at(table):
        return [name for name in desk.at_table(table) if name in WALK_INS]

    for _ in range(2):
        bust(phone, guests_at(2)[0], desk.at_table(2)[-1])
    expect(phone.get_by_text("Move one from table 1 to table 2")).to_be_visible()
    assert serious_violations(phone) == []
    press(phone, mover := guests_at(1)[0])
    expect(television.get_by_label("Seat moves")).to_contain_text(f"{mover} → Table 2")
    for table in (2, 1, 2):
        desk.bust(guests_at(table)[0], guests_at(table)[1:2])
    leaving = desk.at_table(2)
    press(phone, "Break table 2")
    expect(television.get_by_label("Seat moves").locator("strong")).to_have_count(len(leaving))
    assert len(desk.at_table(1)) == 9
    expect(player.locator(".my-chair")).to_contain_text(seat_of(desk, "Marta"))
    assert fits_the_screen(television)
    assert serious_violations(television) + serious_violations(player) == []

    for name in guests_at(1):
        desk.bust(name, ["Marta"])
    press(phone, "Deal", "link")
    for name, chips in (("Marta", "70000"), ("Olga", "40000"), ("Darek", "30000")):
        phone.get_by_label(name).fill(chips)
    press(phone, "Work out the shares")
    press(phone, "Finish with this deal")
    expect(television.locator(".results li").first).to_have_text("1 Marta 269 zł")
    expect(player.get_by_text("You won!")).to_be_visible()
    assert desk.results()[:3] == [("Marta", 1, 269), ("Olga", 2, 225), ("Darek", 3, 206)]

    # From the sheet, from the game online, and from tonight.
    press(player, "League", "link")
    ania = 15 - desk.entry("Ania").place
    for name, games, points in (
        ("Marta", 3, 2 + 2 + 14),
        ("Olga", 3, 3 + 1 + 13),
        ("Ania", 2, 1 + ania),
    ):
        figures = player.locator(".league-table tr", has_text=name).locator(".number")
        expect(figures.first).to_have_text(str(games))
        expect(figures.last).to_have_text(str(points))


@pytest.mark.thorough
def test_a_rebuy_is_offered_straight_after_the_bust_out(web, browser, owner, time):
    names = ["Adam", "Basia", "Czarek", "Dorota"]
    desk = Desk.opened(owner, names, second_chance="rebuy", second_chances=1, late_levels=2)
    desk.bust("Czarek", ["Adam"])
    phone = browser.session_of(owner, web, reverse("desk", args=[owner.club.slug, desk.night.pk]))
    bust(phone, "Basia", "Adam")
    offer = phone.locator(".just-out")
    expect(offer).to_contain_text("Is Basia coming back?")
    press(offer, "Rebuy")
    expect(latest_step(phone)).to_contain_text("Basia rebuys.")
    bust(phone, "Basia", "Adam")
    expect(offer).to_have_count(0)


@pytest.mark.thorough
def test_the_television_counts_on_alone_whatever_its_own_clock_says(web, browser, owner, time):
    desk = Desk.opened(owner, "ABC", chip_values=[25, 100])
    time.now += 100
    television = browser.session(TELEVISION)
    television.clock.install(time="1999-01-01")
    television.clock.pause_at("1999-01-02")
    television.add_init_script(COUNT_NOTES)
    sockets, online = [], True

    def through_the_wifi(socket):
        if online:
            sockets.append(socket)
            socket.connect_to_server()

    television.route_web_socket("**/ws/**", through_the_wifi)
    television.goto(web + reverse("television", args=[desk.night.clock_token]))
    face = television.locator(".face")
    expect(face).to_have_text("Level 1 13:20 25 / 50 Next level 50 / 100")
    press(television, "Turn the sound on")
    expect(television.locator("#sound")).to_be_hidden()

    def after(seconds, shown, notes):
        time.now += seconds
        television.clock.fast_forward(seconds * 1000)
        expect(face).to_contain_text(shown)
        assert television.evaluate("notes") == notes

    online = False
    television.context.set_offline(True)
    for socket in sockets:
        socket.close()
    after(739, "Level 1 1:01", notes=0)
    after(1, "Level 1 1:00", notes=2)
    after(60, "Level 2 15:00 50 / 100", notes=8)
    expect(television.locator("#connection")).to_be_visible()
    after(7500 - 900 + 10, "After level 8 4:50 Break Next level 600 / 1,200", notes=14)
    expect(television.get_by_text("Colour up: 25")).to_be_visible()

    desk.do(clock.pause)
    online = True
    television.context.set_offline(False)
    television.clock.resume()
    expect(face).to_contain_text("Paused 4:50")
