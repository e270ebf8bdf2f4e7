import json

import pytest
from django.contrib.sessions.models import Session

from accounts.services import members, passwords
from benchmarks.harness.waiting import wait_until
from realtime.consumer import MESSAGE_BURST
from tables.models import Action
from tables.services import attendance
from tests.helpers.games import act, deal, people, started, to_act
from tournaments.services import directing

FORBIDDEN = 4403


@pytest.fixture
def players(web, club):
    return people(club, 3)


@pytest.fixture
def tournament(owner, players):
    return started(owner, players)


@pytest.fixture
def state(tournament, time):
    return deal(time, tournament.open_tables.get())


@pytest.fixture
def join(web, sockets, state):
    def joined(member):
        socket = sockets.at_table(web, state.table, member)
        socket.view("hand")
        return socket

    return joined


def test_an_action_reaches_everyone_and_a_reconnection_returns_to_the_same_hand(
    join, state, member
):
    actor, watcher = join(to_act(state)), join(member)
    assert actor.latest["hand"]["turn"]["moves"] == ["fold", "call", "raise"]
    assert actor.act("raise", 150)["type"] == "ack"
    seen = watcher.view("hand", lambda hand: hand["sequence"] == 1)
    assert seen["events"] == [
        {"kind": "raise", "seat": actor.latest["cards"]["seat"], "amount": 150, "total": 150}
    ]
    actor.raw.close()
    again = join(to_act(state))
    assert again.latest["cards"] == actor.latest["cards"]
    assert (again.latest["hand"]["players"], len(again.latest["hand"]["events"])) == (
        seen["players"],
        3,
    )


def test_a_double_click_acts_once_and_an_old_click_is_refused(join, state):
    actor = join(to_act(state))
    click = {"id": "click", "turn": 0}
    assert (
        actor.act("call", **click) == actor.act("call", **click) == {"type": "ack", "id": "click"}
    )
    assert join(to_act(state)).act("call", **click)["type"] == "ack"
    assert actor.act("call", turn=0)["code"] == "stale_turn"
    assert Action.objects.count() == 1


def test_a_spectator_can_do_nothing(join, member):
    watcher = join(member)
    assert watcher.act("fold")["code"] == "not_in_hand"
    assert watcher.request(type="sit_out")["code"] == "not_seated"


def test_sitting_out_on_ones_turn_folds_at_once(join, state):
    actor = join(to_act(state))
    actor.request(type="sit_out")
    assert actor.view("hand", lambda hand: hand["sequence"] == 1)["events"][0]["kind"] == "fold"
    actor.request(type="come_back")
    assert not any(seat["absent"] for seat in actor.latest["seats"]["seats"])


def test_a_change_that_nobody_announced_is_found_by_the_check(join, state, member):
    watcher = join(member)
    act(state, "call")  # as another process would, with its notice lost
    assert watcher.view("hand", lambda hand: hand["sequence"] == 1)["pot"] == 125


def test_opening_the_table_counts_as_showing_up(join, tournament, players):
    tournament.seats.update(shown_up=False)
    join(players[0])
    seen = wait_until(lambda: list(tournament.seats.filter(shown_up=True)))
    assert [seat.member for seat in seen] == [players[0]]


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "https://evil.example", "null"])
def test_a_socket_from_another_origin_is_refused(web, sockets, state, member, origin):
    with pytest.raises(Exception, match="HTTP 403"):
        sockets.open(web, f"/ws/tables/{state.table.pk}/", member, origin=origin)


def test_strangers_hear_nothing(web, sockets, state, tournament, outsider, member):
    paths = [
        f"/ws/tables/{state.table.pk}/",
        f"/ws/tournaments/{tournament.pk}/",
        "/ws/clubs/friday-club/",
    ]
    tries = [(path, who) for path in paths for who in (None, outsider)]
    tries += [("/ws/player/", None), (f"/ws/tables/{10**30}/", member), ("/ws/nowhere/", member)]
    for path, who in tries:
        socket = sockets.open(web, path, who)
        assert (socket.close_code(), socket.frames) == (FORBIDDEN, [])


@pytest.mark.parametrize("cause", ["removal", "password reset", "session gone"])
def test_a_socket_closes_when_its_right_ends(join, owner, member, cause):
    socket = join(member)
    if cause == "removal":
        members.remove_member(owner, member)
    elif cause == "password reset":
        passwords.reset_password(member.player, "a new password")
    else:
        Session.objects.all().delete()
    assert socket.close_code() == FORBIDDEN


BAD_MESSAGES = {
    "": "malformed",
    "{": "malformed",
    "[]": "malformed",
    "[" * 1500: "malformed",
    '{"type": "deal"}': "malformed",
    '{"type": "act", "id": "a", "hand": 1, "turn": 0, "move": "void"}': "malformed",
    '{"type": "act", "id": "a", "hand": 1, "turn": 0, "move": "raise", "amount": 1.5}': "malformed",
    '{"type": "act", "id": "a", "hand": 1, "turn": 0, "move": "raise", "amount": -1}': "malformed",
    '{"type": "act", "id": "\\u0000", "hand": 1, "turn": 0, "move": "fold"}': "malformed",
    '{"type": "act", "id": "a", "hand": 1, "move": "fold"}': "malformed",
    b"\xff\xfe": "malformed",
    " " * 2001: "too_large",
}


def test_a_bad_message_gets_an_error_and_the_socket_plays_on(join, state):
    actor = join(to_act(state))
    for message, code in BAD_MESSAGES.items():
        actor.raw.send(message)
        assert actor.answer()["code"] == code, message
    assert actor.act("call")["type"] == "ack"


def test_a_huge_or_flooding_socket_is_closed_and_disturbs_nobody(join, state, member, director):
    actor, flooder, giant = join(to_act(state)), join(member), join(director)
    giant.raw.send("x" * 100_000)
    assert giant.close_code() == 1009
    # In one write, so that they arrive together however slow this machine is.
    with flooder.raw.send_context():
        for _ in range(20 * MESSAGE_BURST):
            flooder.raw.protocol.send_text(json.dumps({"type": "ping"}).encode())
    assert (flooder.close_code(), flooder.latest["error"]["code"]) == (4429, "too_fast")
    assert actor.act("call")["type"] == "ack"


def test_the_table_hears_the_director(join, owner, tournament, member):
    watcher = join(member)
    directing.announce_to_tables(owner, tournament, "Pizza is here")
    directing.pause(owner, tournament)
    heard = watcher.view("tournament", lambda view: view["clock"]["state"] == "paused")
    assert heard["announcement"]["text"] == "Pizza is here"


def test_any_page_hears_of_a_new_seat(web, sockets, owner, players):
    page = sockets.open(web, "/ws/player/", players[0])
    assert page.view("seated")["seats"] == []
    table = started(owner, players).open_tables.get()
    assert (
        page.view("seated", lambda view: view["seats"])["seats"][0]["url"]
        == table.get_absolute_url()
    )


def test_two_tabs_of_one_player_stay_in_step(join, state):
    member = to_act(state)
    one, other = join(member), join(member)
    one.act("call")
    attendance.set_absent(state.table, member.pk, True)
    assert other.view("hand", lambda hand: hand["sequence"] == 1) == one.latest["hand"]
    assert other.view("seats", lambda view: any(seat["absent"] for seat in view["seats"]))


def test_a_limit_street_is_said_to_be_capped_after_its_last_raise(
    web, sockets, owner, players, time
):
    tournament = started(owner, players, betting="limit", raise_cap=1)
    state = deal(time, tournament.open_tables.get())
    actor = sockets.at_table(web, state.table, to_act(state))
    turn = actor.view("hand")["turn"]
    assert not turn["capped"]
    actor.act("raise", turn["raise"][0])
    turn = actor.view("hand", lambda hand: hand["sequence"] == 1)["turn"]
    assert (turn["capped"], turn["raise"]) == (True, None)
