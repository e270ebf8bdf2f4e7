import subprocess

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from accounts import ledger_guard
from accounts.models import ChipAccount, Reason
from accounts.services.ledger import Payment, pay
from benchmarks.harness.site import BIN
from tests.helpers.games import deal, started, table_of


@pytest.fixture
def tournament(time, owner, member):
    tournament = started(owner, [owner, member], bounty=20)
    deal(time, table_of(tournament, member))
    return tournament


@pytest.fixture
def findings(capsys):
    def findings():
        with pytest.raises(CommandError, match="The books are off") as failure:
            call_command("audit")
        assert failure.value.returncode == 1
        return capsys.readouterr().out

    return findings


def add_a_chip(account_id):
    ChipAccount.objects.filter(pk=account_id).update(balance=F("balance") + 1)


def test_the_command_exits_0_in_mid_hand_and_1_for_a_changed_wallet(
    environment, tournament, member
):
    def audit():
        return subprocess.run(
            [BIN / "kareta", "audit"], env=environment, capture_output=True, text=True
        )

    right = audit()
    assert (right.returncode, right.stdout[:19]) == (0, "The books are right")
    add_a_chip(member.wallet_id)
    wrong = audit()
    assert wrong.returncode == 1
    assert wrong.stdout.startswith("Friday Club: the wallet of Marta holds ")


@pytest.mark.parametrize("pool", ["prize", "bounty"])
def test_a_changed_pool_is_named(tournament, findings, pool):
    add_a_chip(getattr(tournament, f"{pool}_account_id"))
    assert f"Friday Night (tournament {tournament.pk}): the {pool} pool holds" in findings()


def test_a_pool_robbed_by_a_proper_transfer_is_named(tournament, findings, member):
    pay(Payment(tournament.prize_account_id, member.wallet_id, 1, Reason.GRANT, "a"))
    assert "the prize pool holds" in findings()


def test_a_changed_stack_is_named(tournament, findings, member):
    tournament.seats.filter(member=member).update(stack=F("stack") + 1)
    assert f"the tables hold {2 * tournament.starting_stack + 1}" in findings()


def test_chips_that_left_their_club_are_named(findings, member, outsider):
    pay(Payment(member.wallet_id, outsider.wallet_id, 1, Reason.GRANT, "a"))
    assert "from one club to another" in findings()


def test_a_dropped_trigger_is_named(db, findings):
    ledger_guard.lift()
    assert findings().count("The trigger transfer_refuses_") == 2


@pytest.mark.postgresql
@pytest.mark.parametrize("switch", ["DISABLE", "ENABLE REPLICA"])
def test_a_trigger_that_does_not_fire_is_named_and_mended(db, findings, switch):
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE accounts_transfer {switch} TRIGGER transfer_refuses_update")
    assert "transfer_refuses_update is missing" in findings()
    ledger_guard.install()
    assert ledger_guard.missing() == []
