from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
import time_machine

from leagues.events import events
from leagues.standings import current_season
from tests.leagues.nights import night, rows, season_of


@pytest.mark.parametrize(
    ("scoring", "points"),
    [
        ("place", ["25", "18", "15", "12"]),
        ("field", ["20", "14.14", "11.55", "10"]),
        ("attendance", ["5", "2", "2", "2"]),
    ],
)
def test_each_preset_gives_the_points_in_the_manual(club, scoring, points):
    season = season_of(club)
    season.scoring = scoring
    night(club, 1, ("A", {"knockouts": 3}), "B", "C", "D")
    assert rows(season, "nickname", "points") == list(
        zip("ABCD", map(Decimal, points), strict=True)
    )


def test_a_tournament_joins_by_its_start_on_the_clubs_clock(club):
    season = season_of(club)
    night(club, datetime(2024, 12, 31, 22, 59, tzinfo=UTC), "Early", "B")
    night(club, datetime(2024, 12, 31, 23, 0, tzinfo=UTC), "First", "B")
    night(club, datetime(2025, 12, 31, 22, 59, tzinfo=UTC), "Last", "B", venue="room")
    night(club, datetime(2025, 12, 31, 23, 0, tzinfo=UTC), "Late", "B")
    assert rows(season, "nickname", "games") == [("First", 1), ("Last", 1), ("B", 2)]


def test_only_the_clubs_finished_real_tournaments_count(club, outsider):
    season = season_of(club)
    night(club, 1, "A", "B", practice=True)
    night(club, 2, "A", "B", status="running")
    night(club, 3, "A", "B", status="cancelled")
    night(outsider.club, 4, "A", "B")
    night(club, 5, "C", ("Refunded", {"status": "refunded", "place": None}), entry_count=1)
    assert rows(season) == [(1, "C", 1)]


def test_a_player_who_re_enters_scores_once_by_their_last_place(club):
    season = season_of(club, "1000 * field + 100 * place + 10 * knockouts + rebuys")
    night(club, 1, "A", ("B", {"knockouts": 1}), "C", ("B", {"knockouts": 2, "rebuys": 1}))
    assert (2, "B", 4232, 1) in rows(season, "rank", "nickname", "points", "games")


def test_a_sheet_keeps_its_own_points_unless_the_season_rescores_them(club):
    season = season_of(club)
    finishers = ("A", {"points": "7.5"}), ("B", {"points": 0}), ("C", {"place": 2})
    night(club, 1, *finishers, venue="sheet", entry_count=20)
    assert rows(season) == [(1, "C", 19), (2, "A", 7.5), (3, "B", 0)]
    season.rescores_sheets = True
    assert rows(season) == [(1, "A", 20), (2, "B", 19), (2, "C", 19)]


def test_the_best_results_are_chosen_after_weighting(club):
    season = season_of(club, best_results=2)
    night(club, 1, "A", "B", "C")
    night(club, 2, "A", "B", "C")
    season.weights.create(tournament=night(club, 3, "C", "B", "A"), factor=2)
    season.weights.create(tournament=night(club, 4, "D", "A"), factor=0)
    assert rows(season, "nickname", "points", "games") == [("C", 7, 3), ("A", 6, 3), ("B", 6, 3)]


def test_those_short_of_the_minimum_of_games_stand_below_the_rest(club):
    season = season_of(club, min_games=2)
    night(club, 1, "Once", "X", "Y", "Twice")
    night(club, 2, "X", "Twice")
    assert rows(season, "nickname", "points", "qualified") == [
        ("X", 5, True),
        ("Twice", 2, True),
        ("Once", 4, False),
        ("Y", 2, False),
    ]


@pytest.mark.parametrize(
    ("tie_breaks", "ranks"),
    [
        ([], {"A": 1, "B": 1, "C": 1}),
        (["wins"], {"A": 1, "B": 1, "C": 3}),
        (["countback"], {"B": 1, "A": 2, "C": 3}),
        (["knockouts"], {"C": 1, "A": 2, "B": 2}),
        (["most_games"], {"C": 1, "A": 2, "B": 2}),
        (["fewest_games", "best_score"], {"A": 1, "B": 2, "C": 3}),
        (["latest"], {"B": 1, "C": 2, "A": 3}),
        (["wins", "latest"], {"B": 1, "A": 2, "C": 3}),
    ],
)
def test_tie_breaks_apply_in_order(club, tie_breaks, ranks):
    season = season_of(club, tie_breaks=tie_breaks)
    night(club, 1, ("A", {"points": 5}), ("B", {"points": 3}), ("C", {"points": 2}))
    night(
        club, 2, ("C", {"points": 2, "place": 2, "knockouts": 1}), ("A", {"points": 1, "place": 3})
    )
    night(club, 3, ("B", {"points": 3}), ("C", {"points": 2}))
    assert dict(rows(season, "nickname", "rank")) == ranks


def test_movement_is_since_before_the_latest_tournament(club):
    season = season_of(club)
    night(club, 1, "A", "B", "C")
    assert rows(season, "movement") == [(None,)] * 3
    night(club, 2, "C", "New", "X", "B", "Y")
    moved = dict(rows(season, "nickname", "movement"))
    assert moved == {"C": 2, "New": None, "B": 0, "A": -3, "X": None, "Y": None}


def test_a_result_that_the_formula_cannot_score_gets_nothing_and_says_why(club):
    season = season_of(club, "12 / (3 - knockouts)")
    night(club, 1, ("A", {"knockouts": 3}), "B")
    assert rows(season) == [(1, "B", 4), (2, "A", 0)]
    assert "knockouts 3, rebuys 0: It divides by zero." in events(season)[0].results[0].fault


@pytest.mark.parametrize(
    ("today", "name"),
    [
        ("2024-06-01", "Spring"),
        ("2025-04-01", "Spring"),
        ("2025-07-15", "Spring"),
        ("2027-01-01", "Autumn"),
    ],
)
def test_the_current_season_is_the_one_being_played_or_the_nearest(club, today, name):
    assert current_season(club) is None
    season_of(club, name="Spring", ends_on=date(2025, 6, 30))
    season_of(club, name="Autumn", starts_on=date(2025, 9, 1))
    with time_machine.travel(today):
        assert current_season(club).name == name
