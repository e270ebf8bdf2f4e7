from tests.config.routes import PLAYERS

TABLE = [(PLAYERS, "download-data delete-account")]


def values(cast):
    return {}
