"""What an entry of a finished tournament put into bounties and took from them, in SQL."""

from django.db.models import BigIntegerField, Case, CharField, Exists, F, OuterRef, Q, Value, When
from django.db.models.functions import Cast, Concat

from accounts.models import Reason, Transfer
from tournaments.models import Entry

# Whether someone who resigned lost their bounty in a last hand, only the ledger knows.
# The key is as `Floor.pay` spells it.
_HANDED_BACK = Transfer.objects.filter(
    key=Concat(
        Value("tournament:"),
        Cast(OuterRef("tournament"), CharField()),
        Value(f":{Reason.BOUNTY_RETURNED}:"),
        Cast(OuterRef("pk"), CharField()),
    )
)
_KEPT_BOUNTY = Case(
    When(tournament__bounty=0, then=0),
    When(status=Entry.Status.IN, then="tournament__bounty"),
    When(Q(may_return=False) & Exists(_HANDED_BACK), then="tournament__bounty"),
    default=0,
    output_field=BigIntegerField(),
)

BOUNTIES_PAID = F("tournament__bounty") * (F("rebuys") + 1)
BOUNTIES_TAKEN = F("bounties_won") + _KEPT_BOUNTY
