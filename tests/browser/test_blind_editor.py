from django.urls import reverse
from playwright.sync_api import expect

from tests.helpers.games import fresh, scheduled


def test_one_length_is_given_to_every_level_and_to_no_break(web, browser, owner, club):
    tournament = scheduled(owner)
    page = browser.session_of(owner, web, reverse("edit-levels", args=[club.slug, tournament.pk]))
    every_level = page.get_by_label("Length of every level")
    every_level.fill("3")
    every_level.clear()
    expect(page.get_by_label("Minutes").first).to_have_value("15")

    every_level.press_sequentially("12.5")
    page.get_by_role("button", name="Save the blinds").click()
    expect(page.get_by_text("The blinds are saved.")).to_be_visible()
    lengths = {(level.is_break, level.seconds) for level in fresh(tournament).structure.levels}
    assert lengths == {(False, 750), (True, 300)}
