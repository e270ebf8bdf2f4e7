import re

import pytest
from django.contrib import admin
from django.urls import reverse

from cash.services.running import open_game
from tables.models import LiveHand
from tests.accounts.visitors import log_in, logged_in_as, with_password
from tests.helpers.games import deal, started, table_of


@pytest.fixture
def hand(time, owner, member):
    deal(time, table_of(started(owner, [owner, member]), member))
    return LiveHand.objects.get()


def page_of(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def every_page():
    yield reverse("admin:index")
    for model in admin.site._registry:
        yield page_of(model, "changelist")
        for row in model.objects.all():
            yield from (page_of(model, view, row.pk) for view in ("change", "history"))


def test_no_page_shows_a_card_a_password_or_an_invitation(as_, operator, hand, member, invitation):
    secrets = [hand.deck[:8], with_password(member).player.password, invitation.token]
    a_card = re.compile(rf"\b({'|'.join(re.findall('..', hand.deck))})\b")
    client, paths = as_(operator), list(every_page())
    assert page_of(LiveHand, "change", hand.pk) in paths
    for path in paths:
        page = client.get(path)
        assert page.status_code == 200
        assert not any(secret in page.text for secret in secrets), path
        assert not a_card.search(re.sub(r"<[^>]*>", " ", page.text)), path


@pytest.mark.parametrize("lookup", ["deck__startswith", "deck__regex", "deck__gt", "start__seats"])
def test_a_filter_cannot_be_used_to_guess_the_deck(as_, operator, hand, lookup):
    answer = as_(operator).get(page_of(LiveHand, "changelist"), {lookup: hand.deck[:2]})
    assert answer.status_code == 400


def test_nothing_can_be_added_changed_or_deleted(as_, operator, owner, hand):
    open_game(owner, name="Kitchen")
    client = as_(operator)
    for model in admin.site._registry:
        assert client.post(page_of(model, "add")).status_code == 403, model
        assert client.get(page_of(model, "changelist")).context["action_form"] is None, model
        for view in ("change", "delete"):
            assert client.post(page_of(model, view, model.objects.first().pk)).status_code == 403


def test_a_clubs_owner_cannot_log_in_to_it(owner):
    with_password(owner)
    assert logged_in_as(log_in("Olga", page="admin:login").client) is None
