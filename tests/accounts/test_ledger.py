import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction

from accounts import audit, ledger_guard
from accounts.models import ChipAccount, Reason, Transfer
from accounts.refusals import Refused
from accounts.services.ledger import Payment, pay
from tests.helpers.games import balance


def payment(source, target, amount, key="a"):
    return Payment(source.wallet_id, target.wallet_id, amount, Reason.GRANT, key)


def refused_by_the_database(change, why):
    with pytest.raises(IntegrityError, match=why), transaction.atomic():
        change()


def test_a_transfer_can_be_neither_changed_nor_deleted(owner):
    refused_by_the_database(lambda: Transfer.objects.update(amount=1), "cannot be changed")
    refused_by_the_database(Transfer.objects.all().delete, "cannot be changed")


def test_migrate_puts_the_triggers_back(real_db, owner):
    ledger_guard.lift()
    assert Transfer.objects.update(note="unguarded") == 1
    call_command("migrate", verbosity=0)
    refused_by_the_database(lambda: Transfer.objects.update(amount=1), "cannot be changed")
    refused_by_the_database(Transfer.objects.all().delete, "cannot be changed")


def test_a_wallet_pays_its_last_chip_and_no_more(owner, member):
    with pytest.raises(Refused, match="takes 10,001 chips, and the wallet of Marta holds 10,000"):
        pay(payment(member, owner, 10_001))
    pay(payment(member, owner, 10_000))
    assert (balance(member), balance(owner)) == (0, 20_000)


def test_the_database_itself_refuses_an_overdraft(member):
    wallet = ChipAccount.objects.filter(pk=member.wallet_id)
    refused_by_the_database(lambda: wallet.update(balance=-1), "no_overdraft")


def test_a_transfer_is_positive_and_goes_somewhere(owner, member):
    refused_by_the_database(lambda: pay(payment(member, owner, -5)), "amount|positive")
    refused_by_the_database(lambda: pay(payment(member, member, 5)), "goes_somewhere")
    assert pay(payment(member, owner, 0)) == []


def test_a_key_pays_once(owner, member):
    all_in = payment(member, owner, 10_000)
    assert len(pay(all_in, all_in)) == 1
    assert pay(all_in) == []
    assert balance(owner) == 20_000


def test_payments_are_made_all_or_none(owner, director, member):
    with pytest.raises(Refused):
        pay(
            payment(director, owner, 1),
            payment(member, owner, 6000, "b"),
            payment(member, director, 6000, "c"),
        )
    assert [balance(each) for each in (owner, director, member)] == [10_000] * 3
    assert audit.find_problems() == []
