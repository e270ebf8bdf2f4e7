import pytest
from django import forms
from pytest_django.asserts import assertHTMLEqual

from accounts.forms.widgets import LongSelect

CHOICES = [("", "All"), (7, "<b>"), ('"Friday"', [("cash-1", "A & B"), ("cash-2", "C")])]


@pytest.mark.parametrize("chosen", [None, 7, "cash-2"])
def test_a_long_select_is_djangos_own_in_all_but_speed(chosen):
    ours, djangos = (
        kind(choices=CHOICES).render("game", chosen, {"id": "id_game"})
        for kind in (LongSelect, forms.Select)
    )
    assertHTMLEqual(ours, djangos)
