import socket

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.harness.people import session_cookie
from benchmarks.harness.waiting import PATIENCE_SECONDS, wait_until
from realtime.hub import hub
from tests.helpers.games import started
from tournaments.live import TournamentFeed
from tournaments.services import directing


@pytest.mark.thorough
def test_a_socket_that_stops_reading_is_dropped_and_delays_nobody(web, sockets, owner, member):
    tournament = started(owner, [owner, member])
    path = f"/ws/tournaments/{tournament.pk}/"
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", int(web.rpartition(":")[2])))
    headers = {"Cookie": session_cookie(member), "Origin": web}
    with connect(
        f"ws{web[4:]}{path}", sock=narrow, additional_headers=headers, max_queue=1
    ) as stalled:
        [feed] = wait_until(lambda: [each for each in hub.feeds_of(TournamentFeed) if each.viewers])
        [outlet] = feed.viewers
        reader = sockets.open(web, path, owner)
        for number in range(2000):
            directing.announce_to_tables(owner, tournament, text := f"{number:🍕>200}")
            reader.view(
                "tournament",
                lambda view, text=text: (
                    view["announcement"] and view["announcement"]["text"] == text
                ),
            )
            if outlet.closed:
                break
        assert outlet.closed
        try:
            while True:
                stalled.recv(PATIENCE_SECONDS)
        except ConnectionClosed as closed:
            code = closed.rcvd.code
    assert code == 4408
