import pytest
from django.template.loader import render_to_string

from cash.services import running


@pytest.mark.parametrize(
    ("betting", "stakes"),
    [("limit", "Limit: bets 2/4, blinds 1/2"), ("pot-limit", "Pot-limit 1/2")],
)
def test_only_a_limit_game_names_its_bets_beside_its_blinds(as_, owner, betting, stakes):
    game = running.open_game(owner, name="Kitchen", betting=betting)
    assert stakes in as_(owner).get(game.get_absolute_url()).text


def test_a_loss_has_a_minus_sign_and_its_colour():
    assert '"loss">−1,200<' in render_to_string("_net.html", {"net": -1200})
