import pytest

from engine.phh.reading import UnreadableFile, read_hands

ONE = 'variant = "NT"\nplayers = ["Żaneta", "Bo"]\n'
TWO = f'[b]\n{ONE}\n["a 2"]  # the second\n{ONE}'
FIELDS = {"variant": "NT", "players": ["Żaneta", "Bo"]}


def test_a_file_with_no_header_is_one_hand():
    assert read_hands(ONE) == {"1": FIELDS}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_hands_come_in_order_however_the_file_was_saved(encoding, line_end):
    content = ("\ufeff" + TWO).replace("\n", line_end).encode(encoding)
    assert list(read_hands(content).items()) == [("b", FIELDS), ("a 2", FIELDS)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no hands"),
        (b"# nothing yet\n", "no hands"),
        (b"PK\x03\x04\x00\x00", "not UTF-8 text"),
        (TWO.encode("cp1250"), "hand b, line 3 is not UTF-8"),
        (TWO + "antes = [0, oops]\n", "hand a 2, line 8 is not valid TOML"),
        (TWO + "antes = [0,\n", "hand a 2, line 8 is not valid TOML"),
        ("min_bet\u00a0= 100", "the line has a no-break space"),
        (TWO + "[b]\n", "hand b, line 8 .* twice"),
        ("PokerStars Hand #1: Hold'em\n", "^line 1 is not valid TOML"),
        ('title = "Friday"\n' + TWO, "'title' is not a hand"),
        (ONE + "[2]\nactions = []\n", r"the hand before \[2\] has no"),
        ("a = " + "[" * 5_000, "nested too deeply"),
        ("a = " + "9" * 5_000, "thousands of digits"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unreadable_file_is_refused_with_the_place_and_the_cause(content, message):
    with pytest.raises(UnreadableFile, match=message):
        read_hands(content)
