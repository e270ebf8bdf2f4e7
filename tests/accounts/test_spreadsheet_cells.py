from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.spreadsheet_cells import csv_line, csv_text, guard, unguard


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=Ace", "'=Ace"),
        ("-x-", "'-x-"),
        ("+1", "'+1"),
        ("@home", "'@home"),
        (" =1", "' =1"),
        ("a;=1", "a;'=1"),
        ("'=Ace", "''=Ace"),
        ("'q", "'q"),
        ("Jean-Luc", "Jean-Luc"),
    ],
)
def test_only_what_could_run_as_a_formula_is_guarded(text, cell):
    assert guard(text) == cell


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.text("'\"=-+@;, \t\na", max_size=8))
def test_guarded_text_reads_back_unchanged(text):
    assert unguard(guard(text)) == text


def test_numbers_stay_numbers():
    assert csv_line([-5, Decimal("-1.5"), "-5", None, "a,b"]) == '-5,-1.5,\'-5,,"a,b"\r\n'


def test_a_file_tells_excel_that_it_is_utf_8():
    assert csv_text([["Żubr"]]).encode() == b"\xef\xbb\xbf\xc5\xbbubr\r\n"
