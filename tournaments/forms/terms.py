"""Setting up a tournament."""

import re
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import MAX_CHIPS
from tournaments.forms.structures import FINISH_BY, KEEP, BlindsChoice
from tournaments.models import MAX_ENTRANTS, Terms, Tournament
from tournaments.models.terms import stored_levels

_LATE_REGISTRATION_SECONDS = 3600


class TournamentForm(BlindsChoice, forms.ModelForm[Tournament]):
    weekly = forms.BooleanField(label=_("Repeat every week"), required=False)
    max_players = forms.IntegerField(
        label=_("Most players"),
        required=False,
        min_value=2,
        max_value=MAX_ENTRANTS,
        widget=forms.NumberInput({"placeholder": _("no limit")}),
    )
    late_levels = forms.IntegerField(
        label=_("Late registration through level"),
        required=False,
        min_value=0,
        max_value=100,
        widget=forms.NumberInput({"placeholder": _("the first hour")}),
        help_text=_("0 closes it at the start."),
    )
    figures = forms.CharField(
        label=_("From first place down"),
        required=False,
        max_length=5000,
        help_text=_("For example 50, 30, 20. The club adds what the pool lacks for set amounts."),
    )

    class Meta:
        model = Tournament
        fields = [
            *("name", "start", "starts_at", "min_players", "max_players", "buy_in", "bounty"),
            *("betting", "raise_cap", "table_size", "starting_stack"),
            *("turn_seconds", "time_bank_seconds", "late_levels", "second_chance"),
            *("second_chances", "add_on_chips", "add_on_price", "payout"),
        ]
        widgets = {
            "start": forms.RadioSelect,
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
        error_messages = {
            "starts_at": {
                "ambiguous_timezone": _("The clocks change in that hour. Choose another time.")
            }
        }
        help_texts = {
            "starting_stack": _("The ready-made blinds are scaled to it."),
            "buy_in": _("Club chips that go into the prize pool."),
            "bounty": _("Paid on top of the buy-in, and won by knocking the player out."),
            "add_on_chips": _("Sold once, in the break that ends late registration. 0 for none."),
        }

    def __init__(self, data: Any, *, instance: Tournament, fresh: bool, **kwargs: Any) -> None:
        """``fresh`` is a tournament that is neither being edited nor copied."""
        super().__init__(data, instance=instance, **kwargs)
        self.offer_structures(instance.club, keep=not fresh)
        self.fields["starts_at"].help_text = instance.club.time_zone.replace("_", " ")
        self.initial["weekly"] = instance.weekly_at is not None
        self.initial["figures"] = ", ".join(f"{figure:.12g}" for figure in instance.payout_figures)
        if instance.max_players == MAX_ENTRANTS:
            self.initial["max_players"] = None
        self.initial.update({"late_levels": None} if fresh else {"blinds": KEEP})

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        place = {"venue": self.instance.venue, "unit": self.instance.unit}
        when = {"starts_at": data["starts_at"], "weekly": data["weekly"]}
        return self.instance.terms() | place | when

    def clean(self) -> None:
        if self.errors:
            return
        data, terms = self.cleaned_data, self.instance
        self._check_start()
        data["max_players"] = data["max_players"] or MAX_ENTRANTS
        if data["max_players"] < data["min_players"]:
            raise forms.ValidationError({"max_players": _("That is fewer than the least players.")})
        terms.payout_figures = self._figures()

        for name in ("starting_stack", "table_size", "betting", "add_on_chips"):
            setattr(terms, name, data[name])
        structure = self.chosen_structure(terms, data["starts_at"])
        if data["blinds"] != KEEP:
            terms.expected_entries = (
                data["expected_players"] if data["blinds"] == FINISH_BY else None
            )
        if data["starting_stack"] < structure[0].big_blind:
            message = _("That is less than the first big blind, %d.") % structure[0].big_blind
            raise forms.ValidationError({"starting_stack": message})
        if data["late_levels"] is None:
            data["late_levels"] = structure.levels_within(_LATE_REGISTRATION_SECONDS)
        terms.levels, terms.late_levels = stored_levels(structure), data["late_levels"]
        if terms.add_on_chips and terms.add_on_stage is None:
            no_break = _("These blinds have no break at or after the end of late registration.")
            raise forms.ValidationError({"add_on_chips": no_break})

    def _check_start(self) -> None:
        data = self.cleaned_data
        if data["start"] != Terms.Start.AT_TIME:
            data["starts_at"] = None
        elif data["starts_at"] is None or data["starts_at"] <= timezone.now():
            message = _("Choose a time still to come. On the club's clock it is now %s.")
            raise forms.ValidationError({"starts_at": message % f"{timezone.localtime():%H:%M}"})
        elif data["starts_at"] > timezone.now() + timedelta(days=366):
            raise forms.ValidationError({"starts_at": _("Choose a time within a year.")})
        if data["start"] == Terms.Start.WHEN_FULL and not data["max_players"]:
            raise forms.ValidationError({"max_players": _("Say how many players make it full.")})

    def _figures(self) -> list[float]:
        payout = self.cleaned_data["payout"]
        if payout == Terms.Payout.DEFAULT:
            return []
        try:
            return parse_figures(self.cleaned_data["figures"], payout == Terms.Payout.PERCENTAGES)
        except forms.ValidationError as error:
            raise forms.ValidationError({"figures": error}) from None


def split_figures(text: str, *, thousands: bool) -> list[str]:
    # A comma groups thousands if something else separates the figures, or if it must.
    if thousands and re.search(r"\d\D*[\s;/]\D*\d|,0", text):
        text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return re.split(r"[\s,;/%]+", text.strip(" \t,;/%"))


def parse_figures(text: str, percentages: bool) -> list[float]:
    """Read "50, 30, 20" as people type it, with any separator. "1,000" is a thousand chips."""
    words = split_figures(text, thousands=not percentages)
    number = r"\d{1,3}(\.\d{1,4})?" if percentages else r"\d{1,10}"
    if wrong := [word for word in words if not re.fullmatch(number, word, re.ASCII)]:
        message = _("“%s” is not a figure.") % wrong[0] if wrong[0] else _("List the prizes.")
        raise forms.ValidationError(message)
    figures: list[float] = [float(word) if percentages else int(word) for word in words]
    if figures != sorted(figures, reverse=True) or not 0 < figures[-1] <= figures[0] <= MAX_CHIPS:
        message = _("That reads as %s. Each prize must be above 0, and none above the last.")
        raise forms.ValidationError(message % " / ".join(words))
    if percentages and abs(sum(figures) - 100) > 0.001:
        raise forms.ValidationError(_("These come to %g%%, not 100%%.") % sum(figures))
    return figures
