"""Members who are logged in already, without the cost of hashing a password for each."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore

from accounts import nicknames
from accounts.models import Club, Member, Player, Role
from accounts.services.members import add_member


def make_player(nickname: str) -> Player:
    return Player.objects.create(nickname=nickname, nickname_key=nicknames.key_of(nickname))


def make_member(club: Club, nickname: str, role: Role = Role.MEMBER) -> Member:
    return add_member(club, nickname, player=make_player(nickname), role=role)


def session_cookie(member: Member) -> str:
    assert member.player
    session = SessionStore()
    session[auth.SESSION_KEY] = str(member.player_id)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[auth.HASH_SESSION_KEY] = member.player.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
