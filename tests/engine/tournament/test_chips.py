from itertools import pairwise

import pytest

from engine.tournament import presets
from engine.tournament.chips import colour_ups, keep_to_chips
from engine.tournament.forecast import Field, forecast
from engine.tournament.generator import structure_to_finish_in
from engine.tournament.levels import Level, Structure

USUAL = (25, 100, 500, 1000, 5000)


def test_blinds_that_the_chips_can_post_are_left_alone():
    assert keep_to_chips(presets.STANDARD, USUAL) == presets.STANDARD
    assert keep_to_chips(presets.DEEP, ()) == presets.DEEP


@pytest.mark.parametrize("chips", [USUAL, (100, 500), (1, 5, 25, 100), (10, 25, 100), (20, 50)])
@pytest.mark.parametrize("stack", [3000, 10_000, 50_000])
def test_every_blind_can_be_posted_with_the_chips_still_on_the_table(chips, stack):
    field = Field(14, 14 * stack, real_cards=True)
    generated = structure_to_finish_in(4 * 3600, field, chips)
    assert forecast(generated, field)[-1].seconds < 4 * 3600
    for structure in (generated, keep_to_chips(presets.for_stack(presets.DEEP, stack), chips)):
        marks, in_play = colour_ups(structure, chips), set(chips)
        for stage, level in enumerate(structure.levels):
            in_play -= set(marks.get(stage, []))
            assert any(level.small_blind % chip == 0 for chip in in_play)
        blinds = [level.big_blind for level in structure.levels if not level.is_break]
        assert all(earlier < later for earlier, later in pairwise(blinds))


def test_a_colour_up_is_in_the_first_break_after_the_chip_was_last_needed():
    # 75 and 150 need the 25s, in the first two hours; 800 needs the 100s, in the third.
    assert colour_ups(presets.STANDARD, USUAL[:3]) == {9: [25], 14: [100]}
    assert presets.STANDARD[9].is_break


def test_an_ante_keeps_a_chip_and_without_a_break_it_goes_as_the_level_begins():
    levels = (Level(600, 100, 200, 25), Level(600, 200, 400, 25), Level(600, 1000, 2000))
    assert colour_ups(Structure(levels), (25, 100)) == {2: [25]}


def test_real_cards_take_longer():
    online, in_person = (Field(14, 140_000, real_cards=each) for each in (False, True))
    lengths = [forecast(presets.STANDARD, field)[-1].seconds for field in (online, in_person)]
    assert lengths[0] < lengths[1] < 2 * lengths[0]
