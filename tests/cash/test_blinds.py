from cash.services import sitting
from tables.services import attendance
from tests.helpers.games import deal, play_out


def hands(time, game, count):
    """For each: who is dealt in, and who has the big blind."""
    for _ in range(count):
        start = play_out(deal(time, game.table)).hand.start
        dealt = {seat.member_id for seat in start.seats}
        yield dealt, start.seats[start.setup.big_blind_player].member_id


def test_with_the_button_sitting_out_the_other_two_alternate_the_blinds(game, players, time):
    list(hands(time, game, 1))
    button = game.seats.get(number=game.table.button_seat).member
    attendance.set_absent(game.table, button.pk, True)
    others = {player.pk for player in players} - {button.pk}
    dealt, big_blinds = zip(*hands(time, game, 4), strict=True)
    assert dealt == (others,) * 4
    assert set(big_blinds[:2]) == others
    assert big_blinds[:2] == big_blinds[2:]


def test_a_new_player_waits_for_the_big_blind(game, players, member, time):
    list(hands(time, game, 1))
    sitting.sit_down(game, member, 4, 200)
    first = next(hand for hand in hands(time, game, 4) if member.pk in hand[0])
    assert first[1] == member.pk


def test_a_new_player_can_post_a_live_blind_instead(game, players, member, time):
    while game.table.big_blind_seat != 1:
        list(hands(time, game, 1))
    list(hands(time, game, 1))  # seat 4 is now neither the next big blind nor behind the button
    sitting.sit_down(game, member, 4, 200)
    sitting.post_to_play(game, member)
    hand = deal(time, game.table).hand
    assert (hand.start.setup.posts, hand.play.pot) == ((hand.position_of(member.pk),), 5)
    assert not game.seats.get(member=member).owes_blind


def test_a_player_who_declines_the_big_blind_gets_no_cards_and_owes_it(game, players, member, time):
    sitting.sit_down(game, member, 4, 200)
    list(hands(time, game, 1))
    sitting.decline_big_blind(game, member)
    played = list(hands(time, game, 5))
    assert member.pk not in [big_blind for _, big_blind in played]
    assert member.pk not in played[-1][0]

    attendance.set_absent(game.table, member.pk, False)
    first = next(hand for hand in hands(time, game, 4) if member.pk in hand[0])
    assert first[1] == member.pk


def test_a_table_that_ran_out_of_players_deals_again_when_one_comes_back(game, players, time):
    for player in players[:2]:
        attendance.set_absent(game.table, player.pk, True)
    assert deal(time, game.table).table.status == "waiting"
    attendance.set_absent(game.table, players[0].pk, False)
    assert len(deal(time, game.table).hand.start.seats) == 2


def test_three_handed_a_player_back_from_a_missed_blind_pays_one(game, players, time):
    while game.table.big_blind_seat != 2:
        list(hands(time, game, 1))
    dodger = players[2]
    attendance.set_absent(game.table, dodger.pk, True)
    list(hands(time, game, 1))
    attendance.set_absent(game.table, dodger.pk, False)
    hand = deal(time, game.table).hand
    assert hand.play.players[hand.position_of(dodger.pk)].bet == 2
