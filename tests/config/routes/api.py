from api.services import make_token
from tests.config.routes import ANYONE, MEMBERS, PLAYERS

TABLE = [
    (ANYONE, "api:root api:schema api:docs"),
    (PLAYERS, "api:clubs"),
    (MEMBERS, "api-tokens api:club api:members api:member api:statement api:cash-games"),
    (MEMBERS, "api:tournaments api:tournament api:tournament-structure"),
    (MEMBERS, "api:tournament-standings api:tournament-results"),
    (MEMBERS, "api:seasons api:season api:season-standings api:season-results"),
    (MEMBERS, "api:player-stats api:player-results api:player-profit api:player-rivals"),
    (MEMBERS, "api:head-to-head api:leaderboards api:leaderboard api:records api:totals"),
    (MEMBERS, "api:hands api:hands-export api:hand api:hand-proof api:hand-export"),
    ({"member"}, "revoke-api-token"),  # it is hers, and no role reaches another's
]


def values(cast):
    make_token(cast.member, "Hers")
    return {
        "token_id": cast.member.tokens.get(name="Hers").pk,
        "rival_id": cast.member.pk,
        "board": "wins",
    }
