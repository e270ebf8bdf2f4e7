"""Hands as files for other programs. A writer gets a ``SeenHand``, so it has no secret to leak."""

from hands.exports.formats import FORMATS, Format, format_of
from hands.exports.streaming import download, paced

__all__ = ["FORMATS", "Format", "download", "format_of", "paced"]
