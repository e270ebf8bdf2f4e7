from weakref import WeakValueDictionary

from django.contrib.auth.models import Group

from backups import loading
from backups.file_format import Batch


class Row(list):
    """A plain list cannot be referred to weakly."""


def test_a_table_is_filled_without_being_held_in_memory(db):
    alive, held = WeakValueDictionary(), []

    def batches():
        for first in range(1, 1000, 10):
            held.append(len(alive))
            rows = [Row([pk, f"Group {pk}"]) for pk in range(first, first + 10)]
            alive.update({row[0]: row for row in rows})
            yield Batch("auth_group", rows)

    loading._insert("auth_group", ["id", "name"], batches())
    assert Group.objects.count() == 1000
    assert max(held) <= 20
