import unicodedata

_NOTHING = {"", "-", "--", "–", "—", "−", "n/a", "none", "brak"}


def plain(text: str) -> str:
    """In lower case and without accents, which people leave out as often as not."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def printable(text: str) -> str:
    """Without the control characters that would garble a terminal."""
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))


def says_nothing(cell: str) -> bool:
    return cell.casefold() in _NOTHING
