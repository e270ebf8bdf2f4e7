"""The verdict on replayed hands: a JSON line for each, or a summary of them all."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.phh.replaying import Illegal, Outcome

_FAULTS_LISTED = 20
_UNPRINTABLE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def as_json(name: str, outcome: Outcome) -> dict[str, object]:
    if isinstance(outcome, Illegal):
        return {"status": "illegal", "at": outcome.at, "error": outcome.error, "hand": name}
    hand = outcome.hand
    line: dict[str, object]
    if hand and hand.finished:
        shown = [player + 1 for player in hand.shown]
        line = {"status": "finished", "stacks": hand.stacks, "shown": shown}
    elif hand and (options := hand.options()):
        turn = {"player": options.player + 1, "call": options.call, "raise": options.raise_range}
        line = {"status": "open", "turn": turn}
    else:
        line = {"status": "open", "turn": None}
    if outcome.misses_record:
        line["missed_stacks"] = outcome.record.finishing_stacks
    return line | {"hand": name}


def fault(name: str, outcome: Outcome) -> str | None:
    """What is wrong with a hand, if anything is."""
    if isinstance(outcome, Illegal):
        where = f" at action {outcome.at}" if outcome.at else ""
        return f"Hand {name} is illegal{where}: {outcome.error}"
    if not outcome.misses_record:
        return None
    if outcome.hand is None or not outcome.hand.finished:
        return f"Hand {name} records finishing stacks, but its actions stop before the end"
    ours, recorded = _stacks(outcome.hand.stacks), _stacks(outcome.record.finishing_stacks or ())
    return f"Hand {name} ends with stacks {ours}, but records {recorded}"


class Summary:
    def __init__(self) -> None:
        self.faults: list[str] = []
        self._counts: Counter[str] = Counter()

    def add(self, name: str, outcome: Outcome) -> None:
        if message := fault(name, outcome):
            self.faults.append(message)
        self._counts[_verdict(outcome)] += 1

    def lines(self) -> Iterator[str]:
        yield from self.faults[:_FAULTS_LISTED]
        if len(self.faults) > _FAULTS_LISTED:
            yield f"... and {len(self.faults) - _FAULTS_LISTED:,} more: --json lists them all"
        yield f"Replayed {self._counts.total():,} hands:"
        for verdict, count in self._counts.most_common():
            yield f"{count:>9,} {verdict}"


def printable(text: str) -> str:
    """Spell out the characters with which a file could steer a terminal or fake a line."""
    if text.isprintable():
        return text
    return "".join(
        ascii(character)[1:-1]
        if character in _DIRECTION_OVERRIDES
        or unicodedata.category(character) in _UNPRINTABLE_CATEGORIES
        else character
        for character in text
    )


def _verdict(outcome: Outcome) -> str:
    if isinstance(outcome, Illegal):
        return "illegal"
    if outcome.misses_record:
        return "missed the recorded stacks"
    if outcome.hand is None or not outcome.hand.finished:
        return "still open"
    if outcome.record.finishing_stacks is None:
        return "finished, with no recorded stacks to check"
    return "finished with the recorded stacks"


def _stacks(stacks: Sequence[float]) -> str:
    return f"[{', '.join(map(str, stacks))}]"
