from websockets.sync.client import connect

from accounts.services import players
from benchmarks.harness.people import session_cookie
from tests.helpers import sockets as helpers
from tests.helpers.games import deal, people, started, to_act


def test_each_socket_is_refused_in_its_own_language(
    web, sockets, monkeypatch, as_, time, owner, club
):
    state = deal(time, started(owner, people(club, 3)).open_tables.get())
    player, path = to_act(state), f"/ws/tables/{state.table.pk}/"

    def opened(*cookies, browser="en"):
        def with_header(*args, additional_headers, **options):
            headers = additional_headers | {"Accept-Language": browser}
            return connect(*args, additional_headers=headers, **options)

        monkeypatch.setattr(helpers, "connect", with_header)
        socket = sockets.open(web, path, cookie="; ".join([session_cookie(player), *cookies]))
        socket.view("hand")
        return socket

    players.set_language(player.player, "pl")
    from_a_page = as_(player).get("/rules/").cookies["account_language"]
    in_polish = [
        opened(browser="pl"),
        opened("language=pl"),
        opened("language=en-gb", f"{from_a_page.key}={from_a_page.value}"),
    ]
    in_english = opened("account_language=nonsense")
    for socket in in_polish:
        assert socket.act("raise", 1)["message"].startswith("Możesz zagrać najmniej za ")
        assert in_english.act("raise", 1)["message"].startswith("The least you can make it is ")
    in_polish[0].raw.send("x" * 2001)
    assert in_polish[0].answer()["message"] == "Limit znaków w wiadomości to 2000."
