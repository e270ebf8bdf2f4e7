import json
import tomllib
from datetime import time

from engine.stakes import Betting, Stakes
from hands.exports import FORMATS
from tests.engine.playing import arranged, play
from tests.hands.exports.examples import TOURNAMENT, seen

CARDS = ("AhAd", "Kc7d", "3c8d")
NAMES = ('a: "folds"', "🂡\u2028", "🂡\u2028")
DISTINCT = ['a: "folds"', "🂡\u2028~102", "🂡\u2028~103"]


def showdown():
    return play(arranged(*CARDS), "f 300 c KsQd5h c c 6s c c Jc c c")


def ohh(hand, viewer=None, **changes):
    line, blank = FORMATS["ohh"].write(seen(hand, viewer, **changes)).splitlines()
    assert not blank
    return json.loads(line)["ohh"]


def actions(street):
    return [(a["player_id"], a["action"], a.get("cards", a["amount"])) for a in street["actions"]]


def test_ohh_gives_the_chips_that_each_action_adds():
    hand = ohh(showdown(), 2, nicknames=NAMES)
    preflop, flop, *_, shown = hand["rounds"]
    assert actions(preflop) == [
        (0, "Post SB", 50),
        (1, "Post BB", 100),
        (2, "Dealt Cards", ["3c", "8d"]),
        (2, "Fold", 0),
        (0, "Raise", 250),
        (1, "Call", 200),
    ]
    assert (flop["id"], flop["street"], flop["cards"]) == (1, "Flop", ["Ks", "Qd", "5h"])
    assert actions(shown) == [(0, "Shows Cards", ["Ah", "Ad"]), (1, "Mucks Cards", 0)]
    assert [player["name"] for player in hand["players"]] == DISTINCT
    assert (hand["game_number"], hand["start_date_utc"]) == ("41", "2026-07-04T02:05:09Z")
    assert (hand["hero_player_id"], hand["flags"], hand["dealer_seat"]) == (2, [], 3)
    assert "tournament" not in hand


def test_a_spectators_ohh_has_no_hero_and_describes_the_tournament():
    hand = ohh(showdown(), game=TOURNAMENT._replace(bounty=25))
    assert "hero_player_id" not in hand
    assert (hand["flags"], hand["tournament"], hand["table_name"]) == (
        ["Observed"],
        True,
        "Friday 2",
    )
    assert hand["tournament_info"] == {
        "tournament_number": "12",
        "name": "Friday",
        "start_date_utc": "2026-07-04T02:05:09Z",
        "currency": "XPM",
        "buyin_amount": 100,
        "fee_amount": 0,
        "bounty_fee_amount": 25,
        "initial_stack": 10_000,
        "type": "MTT",
        "flags": ["Bounty"],
        "speed": {"type": "Normal", "round_time": 600},
    }


def test_ohh_with_a_dead_small_blind_and_a_newcomers_post():
    stakes = Stakes(50, 100, betting=Betting.LIMIT)
    hand = ohh(play(arranged(*CARDS, stakes=stakes, dead_small_blind=True, posts=(2,)), "f f"))
    assert actions(hand["rounds"][0])[:2] == [(0, "Post BB", 100), (2, "Post Extra Blind", 100)]
    assert (hand["bet_limit"]["bet_type"], hand["small_blind_amount"]) == ("FL", 50)


def test_phh_leaves_unseen_cards_unknown_and_says_where_and_when():
    text = FORMATS["phhs"].write(seen(showdown(), 2, nicknames=NAMES, game=TOURNAMENT))
    hand = tomllib.loads(text)["41"]
    assert hand["actions"][:3] == ["d dh p1 AhAd", "d dh p2 ????", "d dh p3 3c8d"]
    assert hand["actions"][-2:] == ["p1 sm AhAd", "p2 sm"]
    assert (hand["hand"], hand["event"], hand["level"], hand["table"]) == (41, "Friday", 2, 2)
    assert (hand["day"], hand["time"], hand["time_zone"]) == (4, time(2, 5, 9), "UTC")
    assert hand["players"] == DISTINCT
