"""What a browser keeps of a hand, to check its deal by."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from realtime.announcing import announce
from tables.models import Table
from tests.helpers.browser import LAPTOP
from tests.helpers.games import deal, people, play_out, started

pytestmark = pytest.mark.embedded

HEAR_EACH = """async (hands) => {
  const { Witness, witnessed } = await import("/static/js/hands/witness.js");
  return hands.map((messages) => {
    localStorage.clear();
    const witness = new Witness();
    for (const message of messages) witness.hear(message);
    const kept = witnessed(messages.findLast(({ type }) => type === "deal").id, 1);
    return kept.contradicted ? "contradicted" : kept.late ? "late" : "sound";
  });
}"""
DEAL = {"type": "deal", "id": 9, "number": 1, "digest": "d", "seats": [1, 2]}
CARDS = {"type": "cards", "number": 1, "seat": 1, "cards": ["As", "Ks"]}


def view(sequence, board="", shown=None):
    hand = {"type": "hand", "number": 1, "sequence": sequence, "board": board.split()}
    return hand | {"players": [{"seat": 1, "cards": shown}]}


def test_a_server_that_goes_back_on_its_word_is_noticed(web, browser):
    to_the_flop = [DEAL, CARDS, view(0), view(2, "2c 3c 4c")]
    sequels = [
        ("sound", [DEAL, CARDS, view(4, "2c 3c 4c 5c", shown=CARDS["cards"])]),
        ("contradicted", [view(4, "2c 3c 9h 5c")]),
        ("contradicted", [CARDS | {"cards": ["7d", "2h"]}]),
        ("contradicted", [view(4, "2c 3c 4c", shown=["7d", "2h"])]),
        ("contradicted", [DEAL | {"digest": "e"}]),
        ("contradicted", [DEAL | {"seats": [2, 1]}]),
        ("late", [DEAL | {"id": 10, "digest": "e"}, CARDS, view(0)]),
    ]
    page = browser.session()
    page.goto(web)
    verdicts = page.evaluate(HEAR_EACH, [to_the_flop + sequel for _, sequel in sequels])
    assert verdicts == [verdict for verdict, _ in sequels]


def test_the_next_member_in_the_same_browser_gets_no_false_alarm_and_no_folded_cards(
    web, browser, owner, club, member, time
):
    players = [member, *people(club, 2)]
    table = started(owner, players).open_tables.get()
    state = deal(time, table, players)
    page = browser.session_of(member, web, table.get_absolute_url(), LAPTOP)
    expect(page.locator(".seat.mine [data-card=Ac]")).to_be_visible()
    hand = play_out(state, all_in=players[1:]).hand
    announce(Table.topic_of(table.pk))
    expect(page.get_by_role("link", name="Replay, and check the deal")).to_be_visible()

    def downloaded_proof():
        page.goto(f"{web}/clubs/{club.slug}/hands/{hand.id}/")
        expect(page.locator("#deal-badge")).to_have_text("✓ Deal checked")
        page.locator("#deal-badge").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the proof").click()
        return Path(download.value.path()).read_text()

    assert downloaded_proof().count('"Ac"') == 2  # as proved, and as witnessed
    page.context.add_cookies(browser.session_of(owner, web, "/").context.cookies())
    assert '"Ac"' not in downloaded_proof()
