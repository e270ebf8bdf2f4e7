import pytest

from accounts import audit
from accounts.models import Reason, Transfer
from accounts.refusals import Refused
from tables.models import Table
from tournaments.models import Tournament


@pytest.fixture(autouse=True)
def _nothing_is_dealt_or_paid(request, time):
    # Asked for first, so that it is still there afterwards.
    request.getfixturevalue("real_db" if "real_db" in request.fixturenames else "db")
    yield
    nights = Tournament.objects.exclude(venue="online").values("pk")
    assert not Table.objects.filter(host_kind="tournament", host_id__in=nights).exists()
    assert not Transfer.objects.exclude(reason=Reason.WELCOME).exists()
    assert audit.find_problems() == []


@pytest.fixture
def refusal():
    """The code that a call is refused with."""

    def code_of(call, *arguments, **options):
        with pytest.raises(Refused) as refused:
            call(*arguments, **options)
        return refused.value.code

    return code_of
