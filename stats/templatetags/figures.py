from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from stats.results import Unit
from stats.scope import Kind

register = template.Library()


@register.simple_tag
def figure(
    value: float | None, decimals: int = 0, *, signed: bool = False, percent: bool = False
) -> str:
    if value is None:
        return "–"
    text = floatformat(abs(value), f"{decimals}g") + ("%" if percent else "")
    if value < 0:
        return format_html('<span class="loss">−{}</span>', text)
    return format_html('<span class="gain">+{}</span>', text) if signed and value else text


@register.filter
def unit_name(unit: Unit) -> str:
    return _("chips") if unit is None else unit or _("no unit")


@register.simple_tag
def game_url(slug: str, kind: Kind, game_id: int) -> str:
    return reverse("cash-game" if kind is Kind.CASH else "tournament", args=[slug, game_id])
