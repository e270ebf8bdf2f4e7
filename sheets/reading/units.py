"""The currency written beside an amount."""

import re

_SAME = {"zl": "zł", "pln": "zł", "usd": "$", "us$": "$", "eur": "€", "euro": "€", "gbp": "£"}
UNIT = r"z[łl]|pln|usd|us\$|euro?|gbp|chf|czk|kč|huf|sek|nok|dkk|kr|cad|aud|uah|[$€£¥₴]"
_BESIDE = re.compile(rf"(?<![^\W\d_])({UNIT})(?![^\W\d_])\.?", re.IGNORECASE)


def unit_in(text: str) -> str:
    found = _BESIDE.search(text)
    return same_unit(found[1]) if found else ""


def same_unit(unit: str) -> str:
    """One spelling for each currency."""
    folded = unit.casefold()
    return folded if folded in _SAME.values() else _SAME.get(folded, unit)


def without_unit(text: str) -> str:
    return re.sub(rf"^(?:{UNIT})\s*|\s*(?:{UNIT})\.?$", "", text, count=1, flags=re.IGNORECASE)
