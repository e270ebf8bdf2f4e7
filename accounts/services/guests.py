"""People who are in a club without an account."""

from django.db import transaction

from accounts import nicknames
from accounts.models import ChipAccount, Club, Member
from accounts.services.members import lock_roster, require_room


@transaction.atomic
def find_or_add_guest(club: Club, nickname: str) -> Member:
    """Whoever in the club has this nickname, in any letter case, or else a new guest."""
    nicknames.validate(nickname)
    lock_roster(club.pk)
    key = nicknames.key_of(nickname)
    for member in club.members.filter(is_bot=False):
        if nicknames.key_of(member.nickname) == key:
            return member
    require_room(club)
    wallet = ChipAccount.objects.create(club=club, kind=ChipAccount.Kind.WALLET)
    return club.members.create(nickname=nicknames.tidy(nickname), wallet=wallet)
