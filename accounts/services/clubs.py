"""Founding a club and changing its settings."""

import secrets
from zoneinfo import ZoneInfo

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import logbook
from accounts.accents import without_accents
from accounts.access import require_role
from accounts.models import ChipAccount, Club, Member, Player, Role
from accounts.refusals import Refused
from accounts.services.invitations import create_invitation
from accounts.services.members import add_member
from accounts.services.players import save_new_player
from accounts.services.wallets import this_monday

MAX_CLUBS_OWNED = 20


@transaction.atomic
def set_up_site(operator: Player, club_name: str, time_zone: str) -> Member:
    operator.is_operator = True
    save_new_player(operator)
    return found_club(operator, club_name, time_zone)


@transaction.atomic
def found_club(player: Player, name: str, time_zone: str = "UTC") -> Member:
    """Make a club, with an invitation link ready, and return its owner."""
    if player.memberships.filter(role=Role.OWNER).count() >= MAX_CLUBS_OWNED:
        raise Refused("too_many_clubs", _("One player can own %d clubs.") % MAX_CLUBS_OWNED)
    slug = slugify(without_accents(name))[:40].strip("-_") or "club"
    club = Club(
        name=name, slug=slug, time_zone=time_zone, topped_up_for=this_monday(ZoneInfo(time_zone))
    )
    try:
        with transaction.atomic():
            club.save()
    except IntegrityError:
        club.slug = f"{slug}-{secrets.token_hex(3)}"
        club.save()
    ChipAccount.objects.create(club=club, kind=ChipAccount.Kind.BANK)
    owner = add_member(club, player.nickname, player=player, role=Role.OWNER)
    logbook.FOUNDED.by(owner)
    create_invitation(owner)
    return owner


@transaction.atomic
def change_settings(
    owner: Member,
    *,
    name: str,
    time_zone: str,
    starting_chips: int,
    tops_up_weekly: bool,
    members_open_tables: bool = False,
    shows_style: bool = False,
) -> None:
    require_role(owner, Role.OWNER)
    club = Club.objects.select_for_update(no_key=True).get(pk=owner.club_id)
    if name != club.name:
        logbook.RENAMED.by(owner, name=name)
    if time_zone != club.time_zone:
        logbook.SET_TIME_ZONE.by(owner, zone=time_zone)
    if starting_chips != club.starting_chips:
        logbook.SET_STARTING_CHIPS.by(owner, amount=starting_chips)
    if tops_up_weekly != club.tops_up_weekly:
        (logbook.STARTED_TOP_UPS if tops_up_weekly else logbook.STOPPED_TOP_UPS).by(owner)
        # The weeks that it was off for are not owed: the next top-up is next Monday's.
        club.topped_up_for = max(club.topped_up_for, this_monday(ZoneInfo(time_zone)))
    if members_open_tables != club.members_open_tables:
        (logbook.LET_MEMBERS_OPEN if members_open_tables else logbook.KEPT_OPENING_TO_ADMINS).by(
            owner
        )
    if shows_style != club.shows_style:
        (logbook.SHOWED_STYLES if shows_style else logbook.HID_STYLES).by(owner)
    Club.objects.filter(pk=club.pk).update(
        shows_style=shows_style,
        members_open_tables=members_open_tables,
        name=name,
        time_zone=time_zone,
        starting_chips=starting_chips,
        tops_up_weekly=tops_up_weekly,
        topped_up_for=club.topped_up_for,
    )
