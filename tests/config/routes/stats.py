from tests.config.routes import MEMBERS

TABLE = [(MEMBERS, "stats club-records player-stats rivals head-to-head")]


def values(cast):
    return {"rival_id": cast.member.pk}
