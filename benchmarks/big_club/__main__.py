"""Pages of a club with a million hands: ``python -m benchmarks.big_club``."""

import argparse
import os
from contextlib import closing

from django.db import connection

from benchmarks.harness.installation import DATABASES, installation
from benchmarks.harness.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--members", type=int, default=500)
    options = parser.parse_args()
    with installation(options.database) as folder:
        from benchmarks.big_club import building, timing
        from hands.models import ArchivedHand

        empty = timing.database_bytes()
        builder = building.Builder(options.members)
        builder.build(options.hands)
        if options.database == "postgresql":  # as autovacuum would have, over the years
            connection.cursor().execute("VACUUM ANALYZE")
        hands = ArchivedHand.objects.count()
        print(f"{hands:,} hands, {(timing.database_bytes() - empty) / hands:,.0f} bytes each")
        print(" first median    p95")
        with closing(Site(os.environ, folder)) as site:
            for path, *taken in timing.time_everything(site.web.url, builder.owner):
                print(*(f"{each:6.0f}" for each in taken), "ms", path)


if __name__ == "__main__":
    main()
