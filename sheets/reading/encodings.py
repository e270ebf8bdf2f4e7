"""Telling which encoding a text file is in.

A roster may hold three accented letters, too few for statistics. So the Latin code pages are told
apart by which of them spells possible words, and only other alphabets are left to a detector.
"""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from sheets.reading.problems import Problem, Unreadable

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_SAMPLE_BYTES = 200_000
_POLISH = set("ąćęłńóśźżĄĆĘŁŃÓŚŹŻ")
_LETTER, _VOWEL = r"[^\W\d_¹²³¼½¾]", "[aeiouyáéíóúýąęěů]"
_SYMBOL = "[¢-©«¬®-±²³µ-¹»-¿÷×ˇ˘˛˝†‡‰ƒˆ˜]"  # noqa: RUF001
_MISSPELT = re.compile(
    "|".join(
        [
            "[\x80-\x9f]",
            f"(?<={_LETTER}){_SYMBOL}|{_SYMBOL}(?={_LETTER})",
            r"(?<![^\W\d])Ł ?\d|\d ?Ł(?!\w)|\(Ł\)|£\.",
            # One code page has a consonant where the other has a vowel: Søren is not Sřren.
            f"(?i:(?<!{_VOWEL})[čřćňďĺŕ](?!{_VOWEL})|(?<=[aeouy])[èøæå])",
            f"(?i:ń(?={_VOWEL})|ñ(?!{_VOWEL}))",
            "(?<=[a-z])[À-ÖØ-ÞŠŽŒŸŚŤŹ]",
        ]
    )
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")


def decode(content: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    encoding = encoding or _guess(content)
    try:
        text = content.decode(encoding)
    except (LookupError, UnicodeError):
        cause = _("The file is not text in the encoding %s.") % encoding
        raise Unreadable(Problem(cause, hint="encoding")) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROLS.findall(text, 0, _SAMPLE_BYTES)) > min(len(text), _SAMPLE_BYTES) / 50:
        raise not_a_sheet()
    return text, encoding


def not_a_sheet() -> Unreadable:
    return Unreadable(Problem(_("This is not a CSV or xlsx file. Save the sheet as one of those.")))


def _guess(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    sample = content[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    with suppress(UnicodeError):
        content.decode("utf-8")
        return "utf-8"
    if 0 in sample:
        raise not_a_sheet()
    accented = b" ".join(line for line in content.splitlines() if not line.isascii())
    if guessed := _code_page(accented[:_SAMPLE_BYTES]):
        return guessed
    cause = _("The file’s accented letters cannot be made out. Save it as “CSV UTF-8”.")
    raise Unreadable(Problem(cause, hint="encoding"))


def _code_page(sample: bytes) -> str | None:
    high = len(re.findall(rb"[\x80-\xff]", sample))
    if sum(map(len, re.findall(rb"[\x80-\xff]{5,}", sample))) > high / 3:
        match = from_bytes(sample).best()
        return match.encoding if match else None
    is_polish = all(
        letter.isascii() or letter in _POLISH or not letter.isalpha()
        for letter in sample.decode("cp1250", "replace")
    )
    likeliest_first = ["cp1250", "cp1252"] if is_polish else ["cp1252", "cp1250"]
    mistakes = {}
    for encoding in [*likeliest_first, "iso8859-2"]:
        with suppress(UnicodeError):
            mistakes[encoding] = len(_MISSPELT.findall(sample.decode(encoding)))
    best = min(mistakes, key=mistakes.__getitem__)
    return best if mistakes[best] <= high / 4 else None
