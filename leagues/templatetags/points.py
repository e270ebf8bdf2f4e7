from decimal import Decimal

from django import template
from django.utils.formats import get_format

register = template.Library()


@register.filter
def points(value: Decimal | float) -> str:
    """Whole, or to two decimal places."""
    figures = f"{value:,.2f}".removesuffix(".00")
    signs = {",": get_format("THOUSAND_SEPARATOR"), ".": get_format("DECIMAL_SEPARATOR")}
    return figures.translate(str.maketrans(signs | {"-": "\N{MINUS SIGN}"}))


@register.filter
def signed_points(value: Decimal | float) -> str:
    return f"+{points(value)}" if value > 0 else points(value)
