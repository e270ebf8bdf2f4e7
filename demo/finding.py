"""Telling a demonstration club from a real one."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from accounts.models import Member, Role

REGULAR_PREFIX = "demo-"


def latest_owner() -> Member | None:
    """Its regulars give it away: no person's account is without a password."""
    regulars = Member.objects.filter(
        player__nickname__startswith=REGULAR_PREFIX,
        player__password__startswith=UNUSABLE_PASSWORD_PREFIX,
    )
    owners = Member.objects.active().filter(role=Role.OWNER, club__in=regulars.values("club"))
    return owners.select_related("club").order_by("club", "-pk").last()
