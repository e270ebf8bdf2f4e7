"""Finished hands for the tests of whatever reads them."""

from hands.search import Order, Search


def hands_of(viewer, **filters):
    """Every hand that the search finds, oldest first, as this member sees it."""
    search = Search(club=viewer.club, viewer=viewer, **{"order": Order.OLDEST} | filters)
    return [hand for batch in search.batches() for hand in batch]
