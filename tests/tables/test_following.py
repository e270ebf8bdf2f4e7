"""What a table's sockets hear besides the hand: the odds, who is connected, and one's rank."""

import threading
from time import sleep
from uuid import uuid4

import pytest

from tables.live import odds
from tables.services import heartbeat
from tests.helpers.games import act, deal, people, play_out, set_stacks, started
from tournaments.progress import chip_ranks


@pytest.fixture
def players(web, club):
    return people(club, 3)


@pytest.fixture
def tournament(owner, players):
    return started(owner, players)


@pytest.fixture
def table(tournament):
    return tournament.open_tables.get()


def test_an_all_in_is_followed_by_the_odds_of_each_street(web, sockets, time, table, players):
    state = deal(time, table, players)
    watcher = sockets.at_table(web, table, players[2])
    play_out(state, all_in=players[:2])
    streets = watcher.view("odds")["streets"]
    assert [street["board"] for street in streets] == [0, 3, 4]
    # Kings against aces have two outs. The folded queens and the burnt cards count as live.
    assert {each["seat"]: each["chance"] for each in streets[-1]["hands"]} == {
        state.seat_of(players[0].pk).number: round(42 / 44, 4),
        state.seat_of(players[1].pk).number: round(2 / 44, 4),
    }


def test_tables_play_on_while_odds_are_worked_out(
    web, sockets, time, owner, club, table, players, monkeypatch
):
    began, may_finish = threading.Event(), threading.Event()
    monkeypatch.setattr(odds, "odds_message", lambda hand: began.set() or may_finish.wait(60))
    state = deal(time, table)
    watcher = sockets.at_table(web, table, players[2])
    play_out(state, all_in=players[:2])
    try:
        assert began.wait(60)
        assert watcher.request(type="sit_out")["type"] == "ack"
        other = deal(time, started(owner, people(club, 2)).open_tables.get())
        elsewhere = sockets.at_table(web, other.table, owner)
        act(other, "fold")
        elsewhere.view("hand", lambda hand: hand["result"])
    finally:
        may_finish.set()


def test_seats_are_known_to_be_connected_through_any_process(web, sockets, table, players):
    here, elsewhere, gone = players
    socket = sockets.at_table(web, table, here)
    socket.view("presence", lambda view: set(view["disconnected"]) == {elsewhere.pk, gone.pk})
    other_process = uuid4()
    while socket.latest["presence"]["disconnected"] != [gone.pk]:
        heartbeat.beat(other_process, {elsewhere.pk})
        socket.request(type="come_back")
        sleep(0.2)
    socket.view("presence", lambda view: elsewhere.pk in view["disconnected"])


def test_equal_stacks_share_a_rank(tournament, players, django_assert_num_queries):
    set_stacks(tournament, dict(zip(players, [12_000, 6000, 12_000], strict=True)))
    with django_assert_num_queries(1):
        ranks = chip_ranks(tournament.pk)
    assert [ranks[each.pk] for each in players] == [1, 3, 1]


def test_a_player_hears_their_rank_change(web, sockets, tournament, table, players, member):
    player, watcher = (sockets.at_table(web, table, each) for each in (players[0], member))
    player.view("rank", lambda view: view["rank"] == 1)
    set_stacks(tournament, dict(zip(players, [9000, 6000, 15_000], strict=True)))
    player.view("rank", lambda view: view["rank"] == 2)
    assert watcher.view("rank")["rank"] is None
