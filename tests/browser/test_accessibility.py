"""axe, on every route that shows a page."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import Player
from cash.services import running
from tests.config.test_routes import ROUTES
from tests.helpers.browser import LAPTOP
from tests.helpers.games import deal, people, scheduled, showdown, started, table_of, to_act
from tests.helpers.screens import serious_violations

pytestmark = pytest.mark.embedded


def paths_for(values):
    """Of the routes that need no more than these values. Django's admin is not ours to mend."""
    return [
        reverse(name, kwargs={each: values[each] for each in parameters})
        for name, parameters in ROUTES.items()
        if ":" not in name and values.keys() >= set(parameters)
    ]


def violations_at(page, web, paths):
    found = []
    for path in paths:
        answer = page.request.get(web + path, max_redirects=0)
        if answer.ok and "<html" in answer.text():
            page.goto(web + path)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            found += serious_violations(page)
    return found


@pytest.mark.thorough
def test_the_pages_of_a_visitor(web, browser, club):
    paths = paths_for({"token": club.invitations.get().token, "uidb64": "MQ"})
    assert violations_at(browser.session(), web, paths) == []


@pytest.mark.thorough
def test_the_pages_of_an_owner(web, browser, owner, club, member, time):
    Player.objects.filter(pk=owner.player_id).update(is_operator=True)
    winner, loser = people(club, 2)
    finished = showdown(time, started(owner, [winner, loser]), winner, loser)
    playing, coming = started(owner, [winner, loser]), scheduled(owner, [member])
    game = running.open_game(owner, name="Kitchen")
    paths = paths_for(
        {"slug": club.slug, "member_id": member.pk, "tournament_id": coming.pk, "game_id": game.pk}
    )
    paths += [finished.get_absolute_url(), playing.get_absolute_url()]
    paths += [reverse("console", args=[club.slug, playing.pk]), game.table.get_absolute_url()]
    assert violations_at(browser.session_of(owner, web, "/healthz"), web, paths) == []


@pytest.mark.thorough
def test_the_table_in_a_hand(web, browser, owner, club, time):
    players = [owner, *people(club, 2)]
    tournament = started(owner, players)
    state = deal(time, table_of(tournament, owner))
    state.table.chat_lines.create(member=players[1], text="Good luck")
    path, waiting = state.table.get_absolute_url(), next(p for p in players if p != to_act(state))

    acting = browser.session_of(to_act(state), web, path, LAPTOP)
    expect(acting.locator("#call")).to_be_enabled()
    acting.get_by_text("Sound and display").click()
    other = browser.session_of(waiting, web, path)
    other.get_by_role("button", name="Check/fold").click()
    found = serious_violations(acting) + serious_violations(other)
    found += violations_at(other, web, [reverse("propose-deal", args=[club.slug, tournament.pk])])
    assert found == []
