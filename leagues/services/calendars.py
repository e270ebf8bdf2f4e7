"""Each member's own link to the club's calendar."""

from django.db import transaction

from accounts.access import require_role
from accounts.models import Member, Role
from accounts.services.members import lock_roster
from leagues.models import CalendarLink


@transaction.atomic
def make_link(member: Member) -> CalendarLink:
    """The member's link, which is new if they had none."""
    # A removal in between would leave a link that wakes when they are let back in.
    lock_roster(member.club_id)
    member.refresh_from_db(fields=["status"])
    require_role(member, Role.MEMBER)
    return CalendarLink.objects.get_or_create(member=member)[0]


def revoke_link(member: Member) -> None:
    CalendarLink.objects.filter(member=member).delete()
