"""Each member's own link to the club's calendar."""

from django.db import transaction

from accounts.models import Member
from accounts.services.members import hold_membership
from leagues.models import CalendarLink


@transaction.atomic
def make_link(member: Member) -> CalendarLink:
    """The member's link, which is new if they had none."""
    hold_membership(member)
    return CalendarLink.objects.get_or_create(member=member)[0]


def revoke_link(member: Member) -> None:
    CalendarLink.objects.filter(member=member).delete()
