"""A nickname is what its owner logs in with, so strangers are shown another name."""

from accounts.models import Club
from leagues.models import PublicName


def public_names(club: Club) -> dict[int, str]:
    """By member."""
    people = club.members.values_list("pk", "nickname", "player")
    short = {pk: short_name(nickname, player is None) for pk, nickname, player in people}
    return short | chosen_names(club)


def chosen_names(club: Club) -> dict[int, str]:
    chosen = PublicName.objects.filter(member__club=club).order_by("pk")
    return dict(chosen.values_list("member", "name"))


def short_name(nickname: str, is_guest: bool) -> str:
    """For whoever has chosen none. A guest has no log-in, but a sheet may have given an e-mail."""
    if is_guest and "@" not in nickname:
        return nickname
    first, *others = nickname.split() or [""]
    if others and len(others[-1]) > 2 and "@" not in nickname:
        return f"{first} {others[-1][0]}."
    return nickname[: max(1, min(3, len(nickname) - 2))] + "…"
