"""A season as its director sets it up, and as the club's own site shows it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from leagues.services import publishing
from tests.helpers.screens import serious_violations
from tests.leagues.nights import night, season_of

pytestmark = pytest.mark.embedded


@pytest.fixture
def clubs_own_site(tmp_path):
    """Another origin, which serves the test's folder."""
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}/"
    server.shutdown()
    server.server_close()


def test_a_formula_is_previewed_as_it_is_typed(web, browser, club, owner):
    night(club, 1, "Ada", ("Olga", {"knockouts": 4}))
    page = browser.session_of(owner, web, club.get_absolute_url())
    page.get_by_role("link", name="League").click()
    page.get_by_role("link", name="Start a season").click()
    page.wait_for_url("**/seasons/new/")  # until it has loaded, its script hears no choice
    page.get_by_label("First day").fill("2025-01-01")
    page.locator("#id_scoring").select_option("attendance")
    page.locator("#id_scoring").select_option("formula")
    expect(page.locator("#id_formula")).to_have_value("2 + knockouts")
    page.locator("#id_formula").fill("9^9^9")
    expect(page.locator("#preview")).to_contain_text("too large a number")
    page.locator("#id_formula").fill("field / place + 1,5 * knockouts")
    expect(page.locator("#preview")).to_contain_text("A knockout: +1.50.")
    assert not club.seasons.exists()
    page.get_by_role("button", name="Start the season").click()
    expect(page.locator(".league-table .score")).to_have_text(["7", "2"])
    assert serious_violations(page) == []


def test_the_snippet_and_the_json_work_from_another_site(
    web, browser, club, owner, clubs_own_site, tmp_path
):
    season_of(club)
    night(club, 1, "Ada", "Bob")
    publishing.publish(owner)
    sharing = browser.session_of(owner, web, f"/clubs/{club.slug}/league/public/")
    (tmp_path / "index.html").write_text(sharing.locator("#snippet").input_value())
    visitor = browser.session()
    visitor.goto(clubs_own_site)
    frame = visitor.frame_locator("iframe")
    expect(frame.locator(".score")).to_have_text(["2", "1"])
    frame.get_by_role("link", name="Results").click()
    expect(frame.locator("summary")).to_contain_text("Night 1")
    read = "address => fetch(address).then(answer => answer.json())"
    document = visitor.evaluate(read, sharing.locator("#json").input_value())
    assert [row["name"] for row in document["standings"]] == ["Ada", "Bob"]
    assert visitor.context.cookies() == []
