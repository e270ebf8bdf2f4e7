"""Seeded hands with short stacks, antes, dead blinds and awkward names, through every reader."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from pokerkit import HandHistory

from engine.events import Happening
from engine.phh.reading import read_hands
from engine.phh.replaying import replay
from engine.stakes import Betting
from hands.exports import FORMATS
from tests.engine.playing import arranged, play, random_hand
from tests.engine.second_opinion import RulesDiffer, SecondOpinion
from tests.hands.exports.examples import CASH, PLAIN, dressed, random_hands
from tests.hands.exports.examples import seen as seen_by
from tests.hands.exports.readers import stacks_from_ohh, stacks_from_text

pytestmark = pytest.mark.filterwarnings(
    "ignore:There is no reason for this player to fold", "ignore:The field 'time_zone_abbrev"
)


@pytest.fixture(scope="module")
def hands():
    return list(random_hands(200))


def test_the_sample_holds_every_hard_case(hands):
    met = Counter()
    for hand, seen in hands:
        setup, posted = hand.setup, {event.kind: event.amount for event in hand.log}
        met.update(
            ante=setup.stakes.ante and not setup.stakes.big_blind_ante,
            big_blind_ante=setup.stakes.big_blind_ante,
            short_blind=posted.get(Happening.BIG_BLIND, 0) < setup.stakes.big_blind,
            dead_blind=setup.dead_small_blind,
            dead_button=seen.button_seat not in seen.seats,
            post=Happening.POST in posted,
            uncalled=Happening.RETURN in posted,
            muck=Happening.MUCK in posted,
            side_pots=len(hand.awards) > 2,
            split=any(len(award.shares) > 1 for award in hand.awards),
            shown_after_winning=bool(hand.shown) and not seen.history.went_to_showdown,
        )
    assert min(met.values()) >= 5, met


@pytest.mark.parametrize(("ending", "read"), [("txt", stacks_from_text), ("ohh", stacks_from_ohh)])
def test_every_pot_adds_up_to_the_right_stacks(hands, ending, read):
    for hand, seen in hands:
        text = FORMATS[ending].write(seen)
        assert read(text) == dict(zip(seen.seats, hand.stacks, strict=True)), text


def test_phh_with_hidden_cards_replays_to_the_same_stacks(hands):
    for hand, seen in hands:
        fields = read_hands(FORMATS["phhs"].write(seen))[str(seen.id)]
        assert replay(fields).hand.stacks == fields["finishing_stacks"] == hand.stacks


@pytest.mark.parametrize("ending", FORMATS)
def test_a_file_holds_the_cards_that_its_reader_saw_and_no_others(hands, ending):
    for hand, seen in hands:
        owners = {seen.viewer, *hand.shown} - {None}
        visible = {*hand.board, *(card for owner in owners for card in hand.hole_cards[owner])}
        plain = replace(seen, game=CASH, nicknames=PLAIN[: len(seen.seats)])
        text = FORMATS[ending].write(plain)
        runs = re.findall(r"\b(?:[2-9TJQKA][cdhs])+\b", text)
        assert set(re.findall("..", "".join(runs))) == visible, text


def agreed_with_pokerkit(betting, seeds):
    for seed in range(seeds):
        opinion = SecondOpinion()
        try:
            hand = random_hand(seed, betting, opinion.before_action)
            opinion.check_result(hand)
        except RulesDiffer:
            continue
        if hand.setup.stakes.raise_cap <= 3:  # PokerKit's readers do not know another cap.
            yield hand, dressed(hand, seed)


@pytest.mark.parametrize("betting", Betting)
def test_pokerkit_replays_the_phh_outside_the_known_differences(betting):
    agreed = list(agreed_with_pokerkit(betting, 24))
    histories = HandHistory.loads_all("".join(FORMATS["phhs"].write(seen) for _, seen in agreed))
    for (hand, seen), history in zip(agreed, histories, strict=True):
        *_, state = history
        assert (state.status, state.stacks) == (False, hand.stacks), seen.id
    assert len(agreed) > 10


def test_pokerkits_pokerstars_reader_gets_the_stacks_of_the_hands_that_it_supports():
    def is_supported(hand):
        setup = hand.setup
        short = setup.stacks[setup.big_blind_player] < setup.stakes.big_blind
        return not (setup.stakes.ante or short or (setup.dead_small_blind and 1 in setup.posts))

    agreed = [each for each in agreed_with_pokerkit(Betting.NO_LIMIT, 50) if is_supported(each[0])]
    text = "".join(FORMATS["txt"].write(seen) for _, seen in agreed)
    histories = HandHistory.from_pokerstars(text, error_status=True)
    for (hand, seen), history in zip(agreed, histories, strict=True):
        *_, state = history
        assert (history.hand, history.seats, history.seat_count) == (seen.id, list(seen.seats), 10)
        assert state.stacks == hand.stacks, FORMATS["txt"].write(seen)
    assert len(agreed) > 10


@pytest.mark.parametrize("viewer", [None, 1])
def test_pokerkit_reads_a_muck_between_two_shown_hands(viewer):
    hand = play(arranged("Kc7d", "3c8d", "AhAd"), "c c c KsQd5h c c c 6s c c c Jc c c c")
    seen = seen_by(hand, viewer)
    for history in (
        *HandHistory.loads_all(FORMATS["phhs"].write(seen)),
        *HandHistory.from_pokerstars(FORMATS["txt"].write(seen), error_status=True),
    ):
        *_, state = history
        assert state.stacks == hand.stacks == [9_900, 9_900, 10_200]
