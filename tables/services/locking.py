"""The lock order is: the host, its tables by id, then chip accounts by id."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from realtime.announcing import announce
from tables.hosts import Host, host_of
from tables.models import Table


@contextmanager
def locked(table: Table) -> Iterator[tuple[Host, Table]]:
    """A transaction with the table's host and the table as they are now.

    Whatever changes a table or its seats holds the host's lock, so a host may change
    several of its tables in any order.
    """
    with transaction.atomic():
        host = host_of(table).lock(table.host_id)
        yield host, Table.objects.select_for_update(no_key=True).get(pk=table.pk)


def change(*table_ids: int, **values: object) -> None:
    """Write the values, and tell everyone who follows these tables to look again."""
    if table_ids:
        Table.objects.filter(pk__in=table_ids).update(version=F("version") + 1, **values)
        announce(*map(Table.topic_of, table_ids))
