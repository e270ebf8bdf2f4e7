from tables.models.hands import Action, LiveHand
from tables.models.heartbeat import PlayClock, WebProcess
from tables.models.tables import Arrival, Seat, Table

__all__ = ["Action", "Arrival", "LiveHand", "PlayClock", "Seat", "Table", "WebProcess"]
