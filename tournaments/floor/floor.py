from dataclasses import dataclass, field
from typing import Self

from accounts.models import Reason
from accounts.services.ledger import Payment
from tables import clock
from tournaments.models import Tournament


@dataclass
class Floor:
    """One transaction's hold on a tournament."""

    tournament: Tournament
    now: float
    payments: list[Payment] = field(default_factory=list)
    """Made together at the end, so that their accounts are locked last and in order."""

    @classmethod
    def lock(cls, tournament_id: int) -> Self:
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        return cls(tournament, clock.now())

    def pay(self, source_id: int, target_id: int, amount: int, reason: Reason, key: str) -> None:
        key = f"tournament:{self.tournament.pk}:{reason}:{key}"
        self.payments.append(
            Payment(source_id, target_id, amount, reason, key, self.tournament.name)
        )
