"""Sheets whose every cell is right, laid out so that they could be misunderstood."""

import pytest

from tests.sheets.files import opened, refusal, rows


def column(key, kind, content):
    return [row[key] for row in rows(kind, content)]


@pytest.mark.parametrize(
    ("header", "nicknames"),
    [
        ("Imię,Nazwisko", ["Anna Nowak", "Anna Lis"]),
        ("First name,Last name", ["Anna Nowak", "Anna Lis"]),
        ("Name,Surname", ["Anna Nowak", "Anna Lis"]),
        ("Nick,Surname", ["Anna", "Anna"]),
    ],
)
def test_people_without_nicknames_go_by_their_whole_names(header, nicknames):
    sheet = f"date,place,{header}\n2026-01-16,1,Anna,Nowak\n2026-01-16,2,Anna,Lis"
    assert column("nickname", "results", sheet) == nicknames


def test_a_heading_row_gives_its_field_size_and_unit_to_its_own_night():
    sheet = "date,place,player,entrants,currency\n2026-01-16,,,12,zł\n,1,A,,\n2026-01-23,1,A,,"
    assert column("field_size", "results", sheet) == [12, 1]
    assert column("unit", "results", sheet) == ["zł", ""]


def test_money_is_not_taken_for_a_count():
    read = opened("results", "date,place,player,Rebuys (zł),KO $\n2026-01-16,1,A,50,20")
    assert (read.rows[0].rebuys, read.rows[0].knockouts) == (0, 0)
    assert read.sheet.ignored_headers() == ["Rebuys (zł)", "KO $"]


def test_a_shared_knockout_counts_for_each_and_an_unknown_name_is_pointed_out():
    sheet = "date,place,player,ko by\n2026-01-16,1,A,\n,2,B,a\n,3,C+,A & B\n,4,D,C+\n,5,E,Zed"
    assert column("knockouts", "results", sheet) == [2, 1, 1, 0, 0]
    assert [note.row for note in opened("results", sheet).sheet.notes] == [6]


@pytest.mark.parametrize("top", ["Players\nName", "Gracze;\n;\nPseudonim;Telefon", "Players"])
def test_a_title_that_could_be_a_header_is_one_only_if_no_other_follows(top):
    assert column("nickname", "roster", f"{top}\nAnna\nBob") == ["Anna", "Bob"]


def test_a_zero_in_one_ante_column_does_not_hide_the_other():
    sheet = "blinds,ante,bb ante,minutes\n100/200,25,0,20\n200/400,0,400,20"
    assert column("ante", "structure", sheet) == [25, 400]
    assert column("big_blind_ante", "structure", sheet) == [False, True]
    assert column("ante", "structure", "blinds,ante,minutes\n100/200/25,0,20") == [25]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("100/200,25,200,20", "Row 2: It has two antes"),
        ("100/200/25,50,,20", "Row 2: It has two antes"),
        ("break,,,20", "Row 2: The first row must be a level"),
    ],
)
def test_a_level_that_cannot_be_played_as_written_is_refused(row, cause):
    assert cause in refusal("structure", f"blinds,ante,bb ante,minutes\n{row}\n200/400,,,20")
