import os
from collections import Counter

import pytest
from django.db import connection

pytest.register_assert_rewrite("tests.helpers")
pytest_plugins = ["tests.fixtures.databases", "tests.fixtures.cast", "tests.fixtures.sites"]


def pytest_collection_modifyitems(config, items):
    """Each pass runs what belongs to its database; the rest is left to the other pass."""

    def belongs(item):
        if connection.vendor == "sqlite":
            return not item.get_closest_marker("postgresql")
        return "django_db_setup" in item.fixturenames and not item.get_closest_marker("embedded")

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, count in reasons.items():
        terminalreporter.line(f"Skipped {count}, {reason}", yellow=True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("KARETA_TEST_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
