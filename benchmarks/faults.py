"""Bots play tournaments while the server is killed at random: ``python -m benchmarks.faults``."""

import argparse
import json
import os
from contextlib import closing

from benchmarks.harness.installation import DATABASES, installation
from benchmarks.harness.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with installation(options.database) as folder, closing(Site(os.environ, folder)) as site:
        from benchmarks.harness.fault_run import play_through_kills

        report = play_through_kills(site, options.kills)
    lines = (f"{name.replace('_', ' '):<22}{value:>8,}" for name, value in report._asdict().items())
    print(json.dumps(report._asdict()) if options.json else "\n".join(lines))
    raise SystemExit(not report.is_clean)


if __name__ == "__main__":
    main()
