"""Sheets whose every cell is right, laid out so that they could be misunderstood."""

from datetime import date, time, timedelta

import pytest

from tests.sheets.files import opened, refusal, rows, workbook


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
    read = opened("results", "date,place,player,KO $\n2026-01-16,1,A,20")
    assert (read.rows[0].knockouts, read.sheet.ignored_headers()) == (0, ["KO $"])
    assert "It is money" in refusal("results", "date,place,player,rebuys\n2026-01-16,1,A,30 zł")


@pytest.mark.parametrize(
    ("header", "columns"), [("Dokupienia (zł)", {}), ("Rebuy", {"rebuys_paid": "Rebuy"})]
)
def test_rebuys_may_be_kept_as_what_they_cost(header, columns):
    sheet = f"date,buy-in,place,player,{header}\n2026-01-16,50,1,A,100\n,,2,B,30\n,,3,C,"
    found = rows("results", sheet, columns=columns)
    assert [(row["rebuys"], row["total_paid"]) for row in found] == [(2, 150), (1, 80), (0, 50)]


def test_a_count_of_rebuys_stands_beside_their_cost():
    (row,) = rows("results", "date,buy-in,place,player,Rebuys,Rebuys $\n2026-01-16,50,1,A,5,50")
    assert (row["rebuys"], row["total_paid"]) == (5, 100)


@pytest.mark.parametrize("header", ["Place,Player", "No,Place,Player"])
def test_each_night_may_stand_under_its_date(header):
    gap = "," * header.count("No")
    sheet = (
        f"Friday 16 Jan 2026\n{header}\n{gap}1,A\n{gap}2,B\n\n"
        f"23.01.2026\n{header}\n{gap}1,B\n01/30/2026\n{gap}1,A"
    )
    days = ["2026-01-16", "2026-01-16", "2026-01-23", "2026-01-30"]
    assert column("date", "results", sheet) == days
    assert "Row 2: Date is empty" in refusal("results", f"{header}\n{gap}1,A\n23.01.2026\n{gap}1,B")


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


def test_an_ante_beside_the_blinds_that_equals_the_big_one_is_paid_by_it():
    sheet = "blinds,minutes\n50/100,20\n100/200/200,20\n200/400/400,20"
    assert column("big_blind_ante", "structure", sheet)[1:] == [True, True]
    said = "blinds,ante per player,minutes\n100/200,200,20"
    assert column("big_blind_ante", "structure", said) == [False]


@pytest.mark.parametrize("cell", ["Color up 100", "Break 2"])
def test_a_figure_in_a_breaks_label_is_not_its_length(cell):
    assert "how many minutes" in refusal("structure", f"blinds,minutes,break\n1/2,20,{cell}")


def test_minutes_and_seconds_that_a_spreadsheet_took_for_hours():
    typed = [time(10), time(20), timedelta(hours=30), time(7, 30), time(0, 20), time(1)]
    book = workbook(A=[["blinds", "time"], *(["1/2", each] for each in typed)])
    assert column("minutes", "structure", book) == [10, 20, 30, 7.5, 20, 60]
    assert "“10:00” are read as minutes" in str(opened("structure", book).sheet.notes[0])


def test_starting_times_that_pass_midnight_are_not_lengths():
    times = [time(22, 20), time(23), time(23, 40), time(0, 20), time(1)]
    book = workbook(A=[["blinds", "time"], *(["1/2", each] for each in times)])
    assert "times on a clock" in refusal("structure", book)


@pytest.mark.parametrize("times", ["10:00 15:00 5:00 20:00", "0:10 0:15 0:05 0:20"])
def test_a_short_break_shows_that_rising_times_are_lengths(times):
    sheet = "blinds,time\n1/2,{}\n2/4,{}\nBreak,{}\n3/6,{}".format(*times.split())
    assert column("minutes", "structure", sheet) == [10, 15, 5, 20]


def test_a_row_that_repeats_the_headers_of_unused_columns_is_data():
    sheet = "Nick,Email,Paid,Active\nAce,,Paid,Active\nNick,,Paid,"
    assert column("nickname", "roster", sheet) == ["Ace", "Nick"]


def test_a_players_winnings_go_before_the_nights_prizes():
    sheet = "date,place,player,Prizes,Winnings\n2026-01-16,1,A,100,60"
    assert column("prize", "results", sheet) == [60]


def test_rows_under_an_earlier_and_shorter_header_are_not_lost():
    sheet = "date,place,player\n2026-01-16,1,A\ndate,place,player,prize\n2026-01-23,1,B,50"
    assert "Row 1: This header differs from the one in row 3" in refusal("results", sheet)
    told = opened("results", sheet, header_row=3)
    assert [row.nickname for row in told.rows] == ["B"]
    assert "the rows above it are passed over" in str(told.sheet.notes[0])


def test_a_later_header_is_passed_over_only_if_its_columns_are_the_same():
    first = "Nick,Full name\nAce,Anna Nowak\n"
    assert column("nickname", "roster", first + "NICK,full name,\nBo,Bob Lis") == ["Ace", "Bo"]
    assert "Row 3: This header differs" in refusal("roster", first + "Full name,Nick\nBob Lis,Bo")


def test_facts_above_the_header_are_not_another_header():
    sheet = "Date,16.01.2026,Buy-in,50\nAt Ola’s\nDate,Place,Player,Buy-in\n16.01.2026,1,A,50"
    assert column("nickname", "results", sheet) == ["A"]


@pytest.mark.parametrize(("buy_in", "cells"), [(20, (20, 40)), (20, (10, 0)), (8, (8, 16))])
def test_what_rebuys_cost_is_not_taken_for_how_many_there_were(buy_in, cells):
    sheet = "date,buy-in,place,player,Rebuy\n2026-01-16,{},1,A,{}\n,,2,B,{}".format(buy_in, *cells)
    assert "Row 2: “Rebuy” seems to hold money" in refusal("results", sheet)
    assert tuple(row["rebuys"] for row in rows("results", sheet, count_rebuys=True)) == cells


def test_five_rebuys_are_a_count_where_the_rest_of_the_sheet_shows_it():
    start = "date,buy-in,place,player,rebuys,paid in\n2026-01-16,20,1,A,5,"
    assert column("rebuys", "results", f"{start}120") == [5]
    assert column("rebuys", "results", f"{start}\n,,2,B,1,") == [5, 1]
    assert "seems to hold money" in refusal("results", f"{start}25")


@pytest.mark.parametrize("header", ["Won", "Rebuys", "Paid for rebuys"])
def test_a_figure_merged_over_two_players_does_not_count_for_both(header):
    def merged(cell):
        cells = [["date", "place", "player", header], ["2026-01-16", 1, "A", cell], [None, 1, "B"]]
        return workbook(lambda book: book["A"].merge_cells("D2:D3"), A=cells)

    assert f"Row 3: “{header}” is merged with the cell above" in refusal("results", merged(3))
    assert column("prize", "results", merged("-")) == [0, 0]


@pytest.mark.parametrize("own", [(2, 0), (0, 2)])
def test_a_re_entered_players_knockouts_count_once_from_two_columns(own):
    sheet = "date,place,player,ko,ko by\n2026-01-16,1,A,{},\n,2,B,,A\n,3,A,{},\n,4,C,,A"
    assert sum(column("knockouts", "results", sheet.format(*own))) == 2


@pytest.mark.parametrize("kind", ["roster", "results"])
@pytest.mark.parametrize("name", ["Pawe?", "?ukasz"])
def test_a_letter_that_saving_turned_into_a_question_mark_is_pointed_out(kind, name):
    (note,) = opened(kind, f"date,place,player\n2026-01-16,1,{name}").sheet.notes
    assert str(note).startswith(f"Row 2: If “{name}” has lost a letter")


def test_a_date_that_is_given_goes_before_the_sheets_title():
    (row,) = rows("results", "31.01.2026\nplace,player\n1,A", date=date(2026, 1, 16))
    assert row["date"] == "2026-01-16"


def test_a_buy_in_written_once_holds_for_the_night_under_its_date():
    sheet = "16.01.2026\nPlace,Player,Buy-in\n1,A,50\n2,B,\n23.01.2026\n1,B,30\n2,A,"
    assert column("buy_in", "results", sheet) == [50, 50, 30, 30]
    assert [str(note) for note in opened("results", sheet).sheet.notes] == [
        "Each night is dated by the title above it: 16.01.2026; 23.01.2026"
    ]


def test_a_tournament_may_be_named_above_or_below_its_date():
    sheet = "Event,Place,Player\nMain\n16.01.2026\n,1,A\nSide,1,B\n23.01.2026\nTurbo\n,1,A"
    assert [(row["tournament"], row["date"]) for row in rows("results", sheet)] == [
        ("Main", "2026-01-16"),
        ("Side", "2026-01-16"),
        ("Turbo", "2026-01-23"),
    ]


def test_a_title_does_not_date_rows_that_have_dates_under_an_unknown_header():
    sheet = "31.12.2025\nHeld,Place,Player\n2025-01-10,1,A"
    assert "No column was recognised as “Date”" in refusal("results", sheet)


@pytest.mark.parametrize("title", ["23 Jan", "23.01", "1/23", "23 Jan 19:00", "23.01 (Fri)"])
def test_players_under_a_date_without_a_year_do_not_join_the_night_before(title):
    sheet = f"16.01.2026\nEvent,Place,Player\nMain,1,A\n{title}\nTurbo,1,B"
    assert f"Date is “{title}”" in refusal("results", sheet)


@pytest.mark.parametrize(
    "header", ["Rebuy (50 zł)", "Rebuy amount (PLN50)", "Rebuys ($20 each)", "Rebuy amount (each)"]
)
def test_counts_under_the_price_of_a_rebuy_are_not_money(header):
    read = opened("results", f"date,buy-in,place,player,{header}\n2026-01-16,50,1,A,2")
    assert (read.rows[0].total_paid, read.sheet.ignored_headers()) == (50, [header])


@pytest.mark.parametrize("none", ["0", ""])
def test_the_price_of_a_rebuy_is_not_what_a_player_paid(none):
    sheet = f"date,place,player,Rebuy amount,Rebuys\n2026-01-16,1,A,50,3\n,2,B,50,{none}"
    assert "Row 3: “Rebuy amount” is filled in for a player" in refusal("results", sheet)


@pytest.mark.parametrize("cells", ["40,70\n,,2,B,20,40", "40,70", "100,120"])
def test_an_add_on_or_a_large_sum_does_not_hide_that_rebuys_are_money(cells):
    sheet = f"date,buy-in,place,player,Rebuys,Paid in\n2026-01-16,20,1,A,{cells}"
    assert "Set that column to “Paid for rebuys”" in refusal("results", sheet)


@pytest.mark.parametrize(
    "aside",
    ["in thousands of $", "w tys. złotych", "zł, tys.", "USD, k", "x1000 zł", "\u00d71000", "$m"],
)
def test_a_prize_on_another_scale_is_not_read_as_it_stands(aside):
    read = opened("results", f"date;place;player;Prize ({aside})\n2026-01-16;1;A;2")
    assert read.sheet.ignored_headers() == [f"Prize ({aside})"]
    assert f"“Prize ({aside})” is left out" in str(read.sheet.notes[0])


@pytest.mark.parametrize("aside", ["seconds per level", "sec/level", "hours each"])
def test_a_length_in_another_unit_is_not_read_as_minutes(aside):
    assert "No column was recognised" in refusal("structure", f"blinds,Time ({aside})\n1/2,2")
    assert column("minutes", "structure", "blinds,Time (min:sec)\n1/2,7:30") == [7.5]


@pytest.mark.parametrize("pause", ["10:00", "20:00", "20:10"])
def test_a_break_does_not_hide_that_levels_have_starting_times(pause):
    sheet = f"blinds,time\n1/2,19:00\n2/4,19:20\n3/6,19:40\nBreak,{pause}\n4/8,20:10"
    assert "times on a clock" in refusal("structure", sheet)


def test_two_levels_around_a_break_of_middling_length_are_lengths():
    sheet = "blinds,time\n1/2,10:00\nBreak,15:00\n2/4,20:00"
    assert column("minutes", "structure", sheet) == [10, 15, 20]


def test_a_later_header_that_moves_the_only_used_column_is_refused():
    sheet = "Nick,Phone,Paid\nAce,1,x\nPhone,Nick,Paid\n555 111,Bo,x"
    assert "Row 3: This header differs" in refusal("roster", sheet)


@pytest.mark.parametrize("given", [None, date(2026, 1, 16)])
def test_a_column_of_other_dates_does_not_hide_the_titles_between_nights(given):
    sheet = "Event,Place,Player,Paid on\n16.01.2026\nMain,1,A,17.01.2026\n23.01.2026\nTurbo,1,C,"
    assert [row["date"] for row in rows("results", sheet, date=given)] == [
        "2026-01-16",
        "2026-01-23",
    ]


@pytest.mark.parametrize("rest", ["3/10\nPlace,Player\n1,A", "Place,Player,When\n1,A,23:40"])
def test_a_subtitle_or_a_time_of_day_does_not_replace_the_titles_date(rest):
    assert column("date", "results", f"16.01.2026\n{rest}") == ["2026-01-16"]


@pytest.mark.parametrize(
    "header",
    ["Rebuys (zł per player)", "Rebuy amount (max 2)", "Wpisowe (20 tys. żetonów)"],
)
def test_a_note_that_is_no_price_or_scale_leaves_the_money_as_it_stands(header):
    sheet = f"date;place;player;{header}\n2026-01-16;1;A;100"
    assert column("total_paid", "results", sheet) == [100]


@pytest.mark.parametrize("header", ["Break (every hour)", "Przerwa (co godzinę)"])
def test_an_hourly_break_is_still_given_in_minutes(header):
    sheet = f"blinds,Time (4 hours total),{header}\n1/2,20,10\n2/4,20,"
    assert column("minutes", "structure", sheet) == [20, 10, 20]


def test_a_member_called_nick_who_has_paid_is_no_second_header():
    sheet = "Name,Nick,Paid\nAnna,Ace,paid\nNick,Nicky,paid"
    assert column("nickname", "roster", sheet) == ["Ace", "Nicky"]
