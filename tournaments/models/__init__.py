from tournaments.models.entries import Deal, DirectorCall, Entry, StackSample
from tournaments.models.terms import MAX_ENTRANTS, SavedStructure, Terms
from tournaments.models.tournaments import Tournament

__all__ = [
    "MAX_ENTRANTS",
    "Deal",
    "DirectorCall",
    "Entry",
    "SavedStructure",
    "StackSample",
    "Terms",
    "Tournament",
]
