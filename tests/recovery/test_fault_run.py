import pytest

from benchmarks.harness.fault_run import play_through_kills


@pytest.fixture
def environment(environment):
    return {**environment, "DJANGO_SETTINGS_MODULE": "benchmarks.harness.settings"}


def test_no_action_or_chip_is_lost_or_doubled_through_random_kills(site):
    report = play_through_kills(site, kills=4)
    assert report.actions_acknowledged > 4
    assert report.is_clean, report
