import pytest
from django.template.loader import render_to_string

from cash.services import running, sitting


@pytest.mark.parametrize(
    ("betting", "stakes"),
    [("limit", "Limit: bets 2/4, blinds 1/2"), ("pot-limit", "Pot-limit 1/2")],
)
def test_only_a_limit_game_names_its_bets_beside_its_blinds(as_, owner, betting, stakes):
    game = running.open_game(owner, name="Kitchen", betting=betting)
    assert stakes in as_(owner).get(game.get_absolute_url()).text


def test_a_loss_has_a_minus_sign_and_its_colour():
    assert '"loss">−1,200<' in render_to_string("_net.html", {"net": -1200})


def test_a_player_who_leaves_is_told_what_they_left_with(as_, owner, member):
    game = running.open_game(owner, name="Kitchen")
    table = game.table.get_absolute_url()
    sitting.sit_down(game, owner, 1, 100)
    assert "You brought" not in as_(owner).get(table).text
    sitting.sit_down(game, member, 2, 100)
    game.seats.filter(member=owner).update(stack=60)
    game.seats.filter(member=member).update(stack=140)
    sitting.leave(game, owner)
    assert "You brought 100 and left with 60." in as_(owner).get(table).text
    assert "You brought" not in as_(member).get(table).text
