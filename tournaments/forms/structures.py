"""Choosing blinds, and editing them level by level."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.models import MAX_CHIPS, Club
from engine.tournament import presets
from engine.tournament.chips import keep_to_chips
from engine.tournament.forecast import forecast
from engine.tournament.generator import structure_to_finish_in
from engine.tournament.levels import Level, Structure
from tournaments.models import MAX_ENTRANTS, Tournament
from tournaments.outlook import field_of

MAX_LEVELS = 120
_MAX_BLIND = MAX_CHIPS * MAX_ENTRANTS
KEEP, FINISH_BY = "keep", "finish-by"
_PRESETS = {
    "standard": (_("Standard: about three hours"), presets.STANDARD),
    "turbo": (_("Turbo: a little over an hour"), presets.TURBO),
    "deep": (_("Deep: four hours or more"), presets.DEEP),
}
_LONGEST_EVENING = timedelta(hours=16)


class BlindsChoice(forms.Form):
    blinds = forms.ChoiceField(label=_("Blinds"), initial="standard")
    finish_by = forms.TimeField(
        label=_("Finish by"),
        required=False,
        initial=time(23),
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    expected_players = forms.IntegerField(
        label=_("Entries expected"),
        required=False,
        min_value=2,
        max_value=MAX_ENTRANTS,
        help_text=_("Count re-entries and rebuys too."),
    )

    def offer_structures(self, club: Club, *, keep: bool) -> None:
        saved = nicknames.in_order(club.structures.all())
        self._saved = {f"saved-{each.pk}": each for each in saved}
        self.fields["blinds"].choices = [  # type: ignore[attr-defined]
            *([(KEEP, _("Keep the levels as they are"))] if keep else []),
            *((name, label) for name, (label, _structure) in _PRESETS.items()),
            *((name, saved.name) for name, saved in self._saved.items()),
            (FINISH_BY, _("Finish by a set time…")),
        ]

    def chosen_structure(self, terms: Tournament, starts_at: datetime | None) -> Structure:
        choice = self.cleaned_data["blinds"]
        if choice == KEEP:
            return terms.structure
        if choice == FINISH_BY:
            return self._fit_to_evening(terms, timezone.localtime(starts_at or timezone.now()))
        if choice in _PRESETS:
            scaled = presets.for_stack(_PRESETS[choice][1], terms.starting_stack)
            return keep_to_chips(scaled, terms.chip_values)
        return self._saved[choice].structure

    def _fit_to_evening(self, terms: Tournament, start: datetime) -> Structure:
        finish_by, players = (
            self.cleaned_data.get(each) for each in ("finish_by", "expected_players")
        )
        if finish_by is None or players is None:
            missing = "finish_by" if finish_by is None else "expected_players"
            raise forms.ValidationError({missing: _("This is needed to work out the blinds.")})
        finish = datetime.combine(start.date(), finish_by, start.tzinfo)
        if finish <= start:
            finish += timedelta(days=1)
        # By timestamps, so that a change of daylight saving during the night is counted.
        seconds = finish.timestamp() - start.timestamp()
        if seconds > _LONGEST_EVENING.total_seconds():
            message = _("That is more than 16 hours after the start at %s.")
            raise forms.ValidationError({"finish_by": message % f"{start:%H:%M}"})
        field = field_of(terms, players)
        structure = structure_to_finish_in(seconds, field, terms.chip_values)
        if (needed := forecast(structure, field)[-1].seconds) > seconds:
            message = _("Even the fastest blinds need about %d minutes for that many players.")
            raise forms.ValidationError({"finish_by": message % (needed / 60)})
        return structure


def _chips_field(label: Any, least: int) -> forms.IntegerField:
    widget = forms.NumberInput({"aria-label": label})
    return forms.IntegerField(required=False, min_value=least, max_value=_MAX_BLIND, widget=widget)


class LevelForm(forms.Form):
    small_blind = _chips_field(_("Small blind"), 0)
    big_blind = _chips_field(_("Big blind"), 1)
    ante = _chips_field(_("Ante"), 0)
    minutes = forms.DecimalField(
        required=False,
        min_value=Decimal("0.1"),
        max_value=600,
        widget=forms.NumberInput({"aria-label": _("Minutes")}),
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not any(value is not None for value in data.values()):
            return
        if data["minutes"] is None:
            raise forms.ValidationError(_("Say how many minutes it lasts."))
        if data["big_blind"] is None and (data["small_blind"] or data["ante"]):
            raise forms.ValidationError(_("Give a big blind, or only minutes for a break."))
        if (data["small_blind"] or 0) > (data["big_blind"] or 0):
            raise forms.ValidationError(_("The small blind cannot be above the big blind."))

    def level(self, big_blind_ante: bool) -> Level | None:
        """None for an empty row. A missing small blind is half the big one."""
        data = self.cleaned_data
        if data.get("minutes") is None:
            return None
        small, big, ante = data["small_blind"], data["big_blind"] or 0, data["ante"] or 0
        small = big // 2 if small is None else small
        return Level(round(data["minutes"] * 60), small, big, ante, big_blind_ante and bool(big))


class _RisingLevels(forms.BaseFormSet[LevelForm]):
    def clean(self) -> None:
        blinds = [row.cleaned_data.get("big_blind") for row in self if row.is_valid()]
        for earlier, later in pairwise(filter(None, blinds)):
            if later < earlier:
                message = _(
                    "The big blind falls from %(earlier)d to %(later)d. Is a digit missing?"
                )
                raise forms.ValidationError(message % {"earlier": earlier, "later": later})


LevelFormSet = forms.formset_factory(
    LevelForm,
    _RisingLevels,
    extra=0,
    max_num=MAX_LEVELS,
    absolute_max=MAX_LEVELS + 1,
    validate_max=True,
)


def rows_of(levels: Iterable[Level]) -> list[dict[str, object]]:
    return [
        {
            "small_blind": None if level.is_break else level.small_blind,
            "big_blind": level.big_blind or None,
            "ante": level.ante or None,
            "minutes": f"{round(level.seconds / 60, 2):g}",
        }
        for level in levels
    ]


class LevelOptionsForm(forms.Form):
    big_blind_ante = forms.BooleanField(
        label=_("The big blind pays the ante for the whole table"), required=False
    )
    save_as = forms.CharField(
        label=_("Also keep for the club, as (optional)"), max_length=60, required=False
    )
    first_stage = forms.IntegerField(min_value=0, max_value=10_000, widget=forms.HiddenInput)
