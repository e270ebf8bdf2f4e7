from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import Member, Player
from api import services
from api.models import Token, digest_of

_SCHEMES = ("bearer", "token")


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in _SCHEMES:
            return None  # it may be meant for a proxy in front of the site
        live = Token.objects.filter(member__status=Member.Status.ACTIVE).select_related(
            "member__player", "member__club", "member__wallet"
        )
        token = live.filter(digest=digest_of(secret.strip())).first()
        if token is None or token.member.player is None:
            message = _("This token is mistyped or revoked. Make a new one under Club, API.")
            raise AuthenticationFailed(message, "invalid_token")
        services.note_use(token)
        return token.member.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
