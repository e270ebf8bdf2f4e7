import segno
from django import template

register = template.Library()


@register.filter
def qr_code(link: str) -> str:
    """The address of an image that a phone's camera reads as this link."""
    return segno.make(link, micro=False).svg_data_uri(scale=6, light="#fff")
