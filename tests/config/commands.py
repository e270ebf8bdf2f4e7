import subprocess

from benchmarks.harness.site import BIN, site_environment
from benchmarks.harness.waiting import PATIENCE_SECONDS


def kareta(folder, *arguments, program=(BIN / "kareta",), **variables):
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=site_environment(folder, **variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


def complaint(result):
    """The one line that a command failed with."""
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr
