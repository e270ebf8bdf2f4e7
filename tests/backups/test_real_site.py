"""The commands as a host runs them, beside a site that is serving."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.site import BIN, Process, site_environment
from tests.config.commands import complaint, kareta
from tests.helpers.games import people, players_at, started


@pytest.mark.thorough
def test_a_night_is_backed_up_in_play_and_restored_elsewhere(
    site, owner, club, sockets, browser, tmp_path
):
    table = started(owner, people(club, 2), turn_seconds=300).open_tables.get()
    players = players_at(table)
    seated = [sockets.at_table(site.web.url, table, player) for player in players]
    by_seat = {socket.view("cards")["seat"]: socket for socket in seated}
    variables = {name: value for name, value in site.environment.items() if name != "KARETA_DATA"}

    def on_the_site(*arguments, folder=site.environment["KARETA_DATA"]):
        return kareta(folder, *arguments, **variables)

    page = browser.session_of(players[0], site.web.url, table.get_absolute_url())
    expect(page.get_by_text(players[1].nickname).first).to_be_attached()  # its socket has spoken
    file = tmp_path / "night.kareta"
    assert on_the_site("backup", file).returncode == 0
    assert "running on" in complaint(on_the_site("restore", file, "--replace"))

    # Play goes on, and a phone stays open on a table that the backup knows nothing of.
    for number in (1, 2):
        turn = seated[0].view("hand", lambda hand, n=number: hand["number"] == n)["turn"]
        by_seat[turn["seat"]].view("hand", lambda hand, n=number: hand["number"] == n)
        assert by_seat[turn["seat"]].act("fold")["type"] == "ack"
    seated[0].view("hand", lambda hand: hand["number"] == 3)
    site.close()

    key = {"KARETA_SECRET_KEY": site.environment["KARETA_SECRET_KEY"]}
    restored = kareta(tmp_path / "laptop", "restore", file, **key)
    assert "Voided 1 hand(s)" in restored.stdout, restored.stderr
    serve = [BIN / "kareta", "serve", "--port", site.web.port]
    environment = site_environment(tmp_path / "laptop", **key)
    with page.expect_navigation():
        site.processes.append(Process(serve, environment, tmp_path / "laptop.log"))
    expect(page.locator("body")).to_contain_text("The director has paused the tournament.")
