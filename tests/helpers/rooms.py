"""Running an in-person night through the real services."""

from uuid import uuid4

from rooms.services import clock, entries, results, undoing
from rooms.services.steps import Tap
from tests.helpers.games import fresh, scheduled


def night(director, **terms):
    return scheduled(director, **{"venue": "room", "unit": "zł", "buy_in": 50} | terms)


def tap(director, tournament, key=None):
    return Tap(director, tournament, key or uuid4().hex)


class Desk:
    """One director's phone. Players go by name, and a walk-in's name is a letter."""

    def __init__(self, director, tournament):
        self.director, self._tournament = director, tournament

    @classmethod
    def opened(cls, director, names="", *, start=True, **terms):
        desk = cls(director, night(director, **terms))
        for name in names:
            desk.do(entries.check_in, name, paid=True)
        if start:
            desk.do(clock.start)
        return desk

    @property
    def night(self):
        return fresh(self._tournament)

    def do(self, service, *arguments, **options):
        """Returns the latest step."""
        service(tap(self.director, self._tournament), *arguments, **options)
        return self._tournament.steps.last()

    def entry(self, name):
        return self.night.entries.filter(member__nickname=name).last()

    def bust(self, name, by="", tied_with=None):
        winners, tie = [self.entry(each).pk for each in by], tied_with and self.entry(tied_with).pk
        return self.do(results.bust, self.entry(name).pk, winners, tied_with=tie)

    def undo(self, step):
        undoing.undo(self.director, self._tournament, step.pk)

    def chairs(self):
        playing = self._tournament.entries.still_in()
        rows = playing.values_list("member__nickname", "table_number", "seat_number")
        return {name: (table, seat) for name, table, seat in rows}

    def at_table(self, number):
        return sorted(name for name, (table, _) in self.chairs().items() if table == number)

    def results(self):
        placed = self._tournament.entries.exclude(place=None).order_by("place", "pk")
        return list(placed.values_list("member__nickname", "place", "prize"))
