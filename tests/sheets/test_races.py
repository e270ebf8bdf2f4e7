"""Real races, on PostgreSQL. A control shows what happens without the lock."""

from functools import partial

import pytest

from accounts.services import claims
from benchmarks.harness.people import make_player
from sheets.services import results
from tests.accounts.test_races import meeting
from tests.helpers.racing import at_once
from tests.sheets.files import imported, sample

pytestmark = [pytest.mark.postgresql, pytest.mark.usefixtures("real_db")]


@pytest.mark.parametrize(("locked", "tournaments"), [(True, 2), (False, 4)])
def test_two_imports_of_one_file_at_once_add_it_once(owner, monkeypatch, locked, tournaments):
    if not locked:
        monkeypatch.setattr(results, "lock_roster", lambda club_id: None)
    job = partial(imported, owner, "results", sample("results"))
    with meeting(results, "lock_roster" if locked else "_write"):
        assert at_once(job, job) == [None, None]
    assert owner.club.tournaments.count() == tournaments


def test_of_two_who_follow_one_personal_invitation_one_gets_it(owner):
    imported(owner, "roster", "nick\nGosia")
    link = claims.invite_guest(owner, owner.club.members.guests().get())
    jobs = [partial(claims.claim, link, make_player(name)) for name in ("One", "Other")]
    with meeting(claims, "lock_roster"):
        assert set(at_once(*jobs)) == {None, "invitation_over"}
    assert owner.club.members.active().count() == 2
