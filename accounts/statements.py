"""Reading a wallet's history."""

from django.db.models import Case, F, Q, QuerySet, Sum, When, Window

from accounts.models import Member, Transfer


def statement(member: Member) -> QuerySet[Transfer]:
    """Newest first, each with its signed ``change`` and the ``balance`` that it left."""
    wallet = member.wallet_id
    return (
        Transfer.objects.filter(Q(source=wallet) | Q(target=wallet))
        .annotate(change=Case(When(target=wallet, then=F("amount")), default=0 - F("amount")))
        .annotate(balance=Window(Sum("change"), order_by="pk"))
        .order_by("-pk")
    )
