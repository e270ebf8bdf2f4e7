from tests.config.routes import MEMBERS, PLAYERS

TABLE = [
    (PLAYERS, "api:root api:club-list"),
    (MEMBERS, "api:club-detail api:tournament-list api:tournament-detail"),
]


def values(cast):
    return {"pk": cast.tournament.pk}
