"""Where a club's records spell a member's name out, instead of pointing at them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from accounts import ledger_guard, logbook
from accounts.models import Club, LogEntry, Member, Transfer
from cash.models import CashGame
from leagues.models import Adjustment, Correction, FrozenEvent, Season
from privacy.names import Names
from rooms.models import Step
from tables.models import ChatLine
from tournaments.models import SavedStructure, Tournament

# The model, its way to the club, and the column that people type into.
_TYPED: tuple[tuple[Any, str, str], ...] = (
    (Tournament, "club", "name"),
    (Tournament, "club", "announcement"),
    (CashGame, "club", "name"),
    (SavedStructure, "club", "name"),
    (ChatLine, "table__club", "text"),
    (Season, "club", "name"),
    (FrozenEvent, "season__club", "name"),
    (Adjustment, "season__club", "reason"),
    (Correction, "tournament__club", "reason"),
    (Transfer, "source__club", "note"),
)
_TYPED_DETAILS = {"name", "note", "reason", "text", "tournament"}
_NAMING_DETAILS = {"guest", "player", "tied_with", "winners"}


@dataclass(frozen=True)
class Edit:
    rows: QuerySet[Any]
    column: str
    value: object


def find(member: Member) -> list[Edit]:
    """It reads all that the club has ever written, so call it outside any transaction."""
    names = Names(member)
    return [*_in_typed_text(member, names), *_in_details(member, names)]


def erase(edits: list[Edit]) -> None:
    """Last in its transaction, since changing a note holds up all payments until the commit."""
    of_notes = [edit for edit in edits if edit.rows.model is Transfer]
    for edit in edits:
        if edit.rows.model is not Transfer:
            edit.rows.update(**{edit.column: edit.value})
    if of_notes:
        with ledger_guard.lifted():
            for edit in of_notes:
                edit.rows.update(note=edit.value)


def _in_typed_text(member: Member, names: Names) -> Iterator[Edit]:
    # Or anyone could rename a club by joining it as a word of its name.
    own_club: list[tuple[Any, str, str]] = [(Club, "pk", "name")] if member.is_owner else []
    for model, to_club, column in (*own_club, *_TYPED):
        rows = model.objects.filter(**{to_club: member.club_id})
        longest = model._meta.get_field(column).max_length
        for text in rows.values_list(column, flat=True).distinct():
            if (cleaned := names.out_of_text(text)) != text:
                if model is SavedStructure:  # “Ace” and “ACE” must not come to one name
                    cleaned = f"{cleaned[:48]} ({rows.get(name=text).pk})"
                yield Edit(rows.filter(**{column: text}), column, cleaned[:longest])


def _in_details(member: Member, names: Names) -> Iterator[Edit]:
    for rows in (
        LogEntry.objects.filter(club=member.club_id),
        Step.objects.filter(tournament__club=member.club_id),
    ):
        for pk, kind, details in rows.values_list("pk", "kind", "details").iterator():
            cleaned = {key: _detail(names, kind, key, value) for key, value in details.items()}
            if cleaned != details:
                yield Edit(rows.model.objects.filter(pk=pk), "details", cleaned)


def _detail(names: Names, kind: str, key: str, value: object) -> object:
    """Figures, dates and formulas stay as they are, whatever someone calls themselves."""
    if not isinstance(value, str):
        return value
    if key in _NAMING_DETAILS or kind == logbook.RENAMED_GUEST.name:
        return names.out_of_list(value)
    return names.out_of_text(value) if key in _TYPED_DETAILS else value
