"""From the bytes of a ``.phh`` or ``.phhs`` file to the fields of each hand in it."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from typing import TypeAlias

Fields: TypeAlias = Mapping[str, object]

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_HEADER = re.compile(r"""\s*\[\s*(?:([\w-]+)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?""")
_LINE_OF_ERROR = re.compile(r"\(at line (\d+), column \d+\)$")
# What word processors and joined files leave behind, which is hard to spot by eye.
_LOOKALIKE = re.compile(r"[\u00a0\u200b\u2018\u2019\u201c\u201d\ufeff]")
_FIELDS_OF_A_HAND = {"variant", "actions", "starting_stacks"}


class UnreadableFile(Exception):
    """Nothing in the file can be replayed."""


def read_hands(content: bytes | str) -> dict[str, Fields]:
    """Each hand's fields by its name, in the file's order. A ``.phh`` file's hand is ``"1"``."""
    text = content if isinstance(content, str) else _decode(content)
    document = _parse(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    if any(not isinstance(document.get(key, {}), dict) for key in _FIELDS_OF_A_HAND):
        for name, value in document.items():
            if isinstance(value, dict) and "actions" in value:
                raise UnreadableFile(f"the hand before [{name}] has no [name] line of its own")
        return {"1": document}
    hands: dict[str, Fields] = {}
    for name, value in document.items():
        if not isinstance(value, dict):
            raise UnreadableFile(f"{name!r} is not a hand: each starts with a line such as [1]")
        hands[name] = value
    if not hands:
        raise UnreadableFile("it holds no hands")
    return hands


def _decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in content:
        raise UnreadableFile("it is not UTF-8 text (it has NUL bytes): unpack it or save it again")
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(encoding, errors="replace")
        line = before.count("\n") + 1
        raise UnreadableFile(
            f"{_place(before, line)} is not {encoding.upper()} text: save the file as UTF-8"
        ) from None


def _parse(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14 the position is only in the message, and absent at the very end.
        found = _LINE_OF_ERROR.search(str(error))
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        hint = _lookalike_hint(text.split("\n")[line - 1])
        raise UnreadableFile(f"{_place(text, line)} is not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise UnreadableFile("its lists are nested too deeply") from None
    except ValueError:
        raise UnreadableFile("it holds a number with thousands of digits") from None


def _place(text: str, line: int) -> str:
    for earlier in reversed(text.split("\n")[:line]):
        if header := _HEADER.fullmatch(earlier):
            return f"hand {''.join(header.groups(default=''))}, line {line}"
    return f"line {line}"


def _lookalike_hint(line: str) -> str:
    found = _LOOKALIKE.search(line)
    return f"; the line has a {unicodedata.name(found[0]).lower()}" if found else ""
