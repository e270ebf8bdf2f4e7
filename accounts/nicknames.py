"""What counts as a nickname, and when two are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 20
_EMOJI_JOINER = "\u200d"
_INVISIBLE = {ord(_EMOJI_JOINER): None, 0xFE0E: None, 0xFE0F: None}


def tidy(nickname: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", nickname).split())


def key_of(nickname: str) -> str:
    """Equal for nicknames that differ only in letter case, spacing or invisible marks."""
    return tidy(nickname.translate(_INVISIBLE)).casefold()


def validate(nickname: str) -> None:
    # Control and direction characters would let one name pass for another, or garble a page.
    hidden = [char for char in nickname if unicodedata.category(char) in ("Cc", "Cf", "Cs")]
    if set(hidden) - {_EMOJI_JOINER} or not key_of(nickname):
        raise ValidationError(_("Use only characters that can be seen."), code="invisible")
