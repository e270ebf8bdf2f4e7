from leagues.models.amendments import Adjustment, Correction
from leagues.models.frozen import FrozenEvent, FrozenResult
from leagues.models.seasons import Season, TieBreak, Weight
from leagues.models.sharing import CalendarLink, PublicName, PublicPage

__all__ = [
    "Adjustment",
    "CalendarLink",
    "Correction",
    "FrozenEvent",
    "FrozenResult",
    "PublicName",
    "PublicPage",
    "Season",
    "TieBreak",
    "Weight",
]
