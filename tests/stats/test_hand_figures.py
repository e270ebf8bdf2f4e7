"""Cash, style and head-to-head figures, from hands at 50/100."""

import random
from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import Member
from engine.stakes import Stakes
from hands.models import ArchivedHand
from hands.services import archiving
from stats.leaderboards import BOARDS, boards_for, leaderboard
from stats.models import Sitting
from stats.players import player_figures
from stats.records import club_records, club_totals
from stats.rivals import head_to_head, rivals_of
from stats.scope import Kind, Scope
from stats.services import recounting
from stats.style import TRAITS, Figure
from stats.sums import summed
from tests.helpers.games import deal, play_out, showdown, started, table_of
from tests.stats.playing import CONTINUATION, SHOWDOWN, STEAL, WALK
from tournaments.models import Tournament


@pytest.fixture
def evening(dealer, trio):
    return dealer.deal(trio, WALK, STEAL, CONTINUATION, SHOWDOWN)


def own(member, **filters):
    return player_figures(member, member, Scope(member.club, **filters))


def ranking(viewer, key, **filters):
    places = leaderboard(viewer, BOARDS[key], Scope(viewer.club, **filters))
    return [(place.rank, place.member.nickname, place.value, place.sample) for place in places]


def test_style_is_each_deed_over_its_chances(evening, owner, director):
    assert own(owner).style == {
        "vpip": Figure(75, 3, 4),
        "preflop_raise": Figure(75, 3, 4),
        "three_bet": Figure(None, 0, 0),
        "continuation_bet": Figure(100, 1, 1),
        "aggression_factor": Figure(1, 1, 2),
        "aggression_frequency": Figure(50, 1, 2),
        "went_to_showdown": Figure(50, 1, 2),
        "won_at_showdown": Figure(0, 0, 1),
    }
    assert own(director).style["vpip"] == Figure(33.3, 1, 3)  # the walk is left out
    assert own(director).style["three_bet"] == Figure(0, 0, 2)


def test_a_player_who_never_called_has_no_aggression_factor(evening, member):
    assert own(member).style["aggression_factor"] == Figure(None, 1, 1)
    assert own(member).style["aggression_frequency"] == Figure(100, 1, 1)


def test_cash_results_add_up_to_nothing(evening, trio):
    cash = [own(each).cash for each in trio]
    assert [each.net for each in cash] == [-150 + 2000, 50 - 100 - 300 - 100, 150 + 350 - 1900]
    assert [each.big_blinds_per_100 for each in cash] == [462.5, -112.5, -350]


def test_each_hand_counts_in_its_own_big_blind(dealer, trio, owner):
    dealer.deal(trio, STEAL)
    dealer.deal(trio, "9 f f", stakes=Stakes(1, 3), at="2025-03-20T12:00Z")
    cash = own(owner).cash
    assert (cash.net, cash.big_blinds_per_100) == (154, round((1.5 + 4 / 3) * 50, 1))
    assert cash.profit == [(date(2025, 3, 14), 150, 1), (date(2025, 3, 20), 154, 2)]


def test_a_hand_belongs_to_its_day_on_the_clubs_clock(dealer, trio, owner):
    dealer.deal(trio, STEAL, at="2024-12-31T23:30Z")
    assert own(owner, until=date(2024, 12, 31)).hands == 0
    assert own(owner, since=date(2025, 1, 1)).hands == 1


def test_any_dates_give_exactly_their_hands(dealer, trio, owner, club):
    rng, first = random.Random(1), date(2022, 11, 20)
    edges = [date(2023, 1, 1), date(2023, 12, 31), date(2024, 2, 29), date(2024, 3, 1)]
    days = edges + [first + timedelta(rng.randrange(900)) for _ in range(30)]
    for day in days:
        dealer.deal(trio, WALK, at=f"{day}T12:00Z")
    ends = [day + timedelta(shift) for day in days[:12] for shift in (-1, 0, 1)]
    for since, until in (sorted(rng.choices(ends, k=2)) for _ in range(120)):
        hands = summed(Scope(club, since, until), ["hands"], rng.choice([None, owner.pk]))
        assert hands[owner.pk]["hands"] == sum(since <= day <= until for day in days)


def test_tournament_hands_count_for_style_and_rivalry_but_not_for_cash(
    dealer, trio, time, member, director, owner, club
):
    dealer.deal(trio, STEAL)
    tournament = showdown(time, started(owner, [member, director]), member, director)
    archiving.archive_finished()

    assert (own(member).hands, own(member).cash.hands, own(member).cash.net) == (2, 1, -50)
    assert own(member, kind=Kind.CASH).style["vpip"] == Figure(0, 0, 1)
    one_game = own(member, kind=Kind.TOURNAMENT, game_id=tournament.pk)
    assert (one_game.style["vpip"], one_game.cash.hands) == (Figure(100, 1, 1), 0)
    record = head_to_head(member, member, director, Scope(club))
    assert (record.hands, record.net) == (2, 0)
    assert (record.knockouts, record.finished_ahead) == ((1, 0), (1, 0))


def test_one_game_leaves_out_the_others(dealer, evening, trio, owner):
    garage = dealer.open("Garage")
    dealer.deal(trio, STEAL, table=garage.table)
    assert own(owner, kind=Kind.CASH, game_id=garage.pk).cash.net == 150
    assert ranking(owner, "cash_net", kind=Kind.CASH, game_id=garage.pk)[0] == (1, "Olga", 150, 1)
    assert ranking(owner, "cash_net", kind=Kind.TOURNAMENT) == []


def test_practice_never_counts(time, member, director, owner, club):
    tournament = started(owner, [member, director])
    Tournament.objects.update(practice=True)
    play_out(deal(time, table_of(tournament, member)), all_in=[member, director])
    archiving.archive_finished()

    assert ArchivedHand.objects.count() == 1
    assert Tournament.objects.get().status == "finished"
    assert not Sitting.objects.exists()
    assert (own(member).hands, own(member).tournaments.played) == (0, 0)
    assert club_records(Scope(club)) == []


def test_rivals_are_told_what_passed_between_them(evening, member, director, owner, club):
    rivals = {each.member: (each.hands, each.net) for each in rivals_of(member, Scope(club))}
    assert rivals == {owner: (4, 1900 - 50 - 50), director: (4, 100 - 50)}
    assert head_to_head(owner, owner, member, Scope(club)).net == -1800


def test_style_is_private_until_the_club_shows_it(evening, member, owner, club):
    scope = Scope(club)
    assert player_figures(owner, member, scope).style is None
    assert head_to_head(owner, owner, member, scope).showdowns_won is None
    assert not {board.key for board in boards_for(owner)} & TRAITS.keys()
    with pytest.raises(PermissionDenied):
        ranking(owner, "vpip")

    club.shows_style = True

    assert player_figures(owner, member, scope).style == own(member).style
    assert head_to_head(owner, owner, member, scope).showdowns_won == (0, 1)
    for key in TRAITS:
        board = {name: value for _, name, value, _ in ranking(owner, key)}
        assert board.get("Olga") == own(owner).style[key].value


def test_a_rate_needs_a_sample_to_be_ranked(dealer, trio, member, director, owner):
    dealer.deal(trio, SHOWDOWN)
    dealer.deal([director, owner], *["f"] * 99)
    assert ranking(owner, "big_blinds_per_100") == [
        (1, "Darek", 48.5, 100),
        (2, "Olga", -68.5, 100),
        (None, "Marta", 2000, 1),
    ]


def test_bots_and_other_clubs_are_on_no_leaderboard(evening, member, owner, outsider):
    Member.objects.filter(pk=member.pk).update(is_bot=True)
    assert ranking(owner, "hands") == [(1, "Olga", 4, 4), (1, "Darek", 4, 4)]
    assert ranking(outsider, "hands") == []


def test_the_cash_records_name_their_hand_and_player(dealer, evening, trio, member, club):
    dealer.deal(trio, STEAL, at="2025-04-01T12:00Z")
    records = {each.key: each for each in club_records(Scope(club))}
    assert (records["pot"].value, records["pot"].hand_id) == (3900, evening)
    assert (records["cash_day"].value, records["cash_day"].member) == (1850, member)
    assert (records["cash_hands"].value, records["cash_hands"].day) == (4, date(2025, 3, 14))
    totals = club_totals(Scope(club))
    assert (totals.cash_games, totals.hands) == (1, 5)


def test_the_first_of_equal_pots_holds_the_record_even_after_a_recount(dealer, trio, club):
    def holder():
        return next(each.hand_id for each in club_records(Scope(club)) if each.key == "pot")

    garage = dealer.open("Garage").table
    first = dealer.deal(trio, SHOWDOWN, table=garage)
    dealer.deal(trio, SHOWDOWN, table=garage)
    dealer.deal(trio, SHOWDOWN)
    assert holder() == first
    list(recounting.rebuild(club))
    assert holder() == first
