import io
import json

import pytest
from django.core.management import CommandError, call_command

from accounts import logbook
from tests.config.commands import complaint, kareta
from tests.sheets.files import SAMPLES


def run(*arguments):
    call_command("import", *map(str, arguments), stdout=(output := io.StringIO()))
    return output.getvalue()


def test_a_dry_run_prints_the_rows_and_nothing_else_and_needs_no_site(tmp_path):
    file = SAMPLES / "roster-polish-excel.csv"
    done = kareta(tmp_path / "data", "import", "roster", file, "--dry-run", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == [
        {"nickname": "Ace", "name": "Anna Example", "email": "anna@example.org"},
        {"nickname": "Żubr", "name": "Łukasz Przykład", "email": "lukasz@example.org"},
        {"nickname": "River Rat", "name": "Sam Sample, Jr.", "email": ""},
    ]
    assert not (tmp_path / "data").exists()


def test_an_ambiguous_row_is_one_line_on_stderr_with_the_option_that_settles_it(tmp_path):
    (file := tmp_path / "results.csv").write_text("date,place,player\n03/04/2026,1,Ace")
    done = kareta(tmp_path / "data", "import", "results", file, "--dry-run", "--json")
    assert done.stdout == ""
    assert "Row 2: date is “03/04/2026”" in complaint(done)
    assert "--date-order" in done.stderr
    assert "2026-04-03" in run("results", file, "--dry-run", "--date-order", "dmy")


def test_it_imports_into_a_club_once_and_the_log_says_from_where(club):
    arguments = ("results", SAMPLES / "results.csv", "--club", club.slug)
    assert "New guests (3)" in run(*arguments, "--dry-run")
    assert not club.tournaments.exists()
    assert "Added (2): Friday 1 (2026-01-16), Friday 2 (2026-02-06)" in run(*arguments)
    assert len(json.loads(run(*arguments, "--json"))["unchanged"]) == 2
    assert "ran an import on the server" in logbook.describe(club.log.latest("pk"))


def test_a_structure_is_named_by_its_title_or_else_its_file(club):
    for name in ("structure", "structure-as-typed"):
        run("structure", SAMPLES / f"{name}.csv", "--club", club.slug)
    assert {each.name for each in club.structures.all()} == {"structure", "Friday deepstack"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([SAMPLES / "roster.csv"], "Give --club"),
        ([SAMPLES / "roster.csv", "--club", "friday"], "This site has: friday-club"),
        ([SAMPLES / "missing.csv", "--dry-run"], "Cannot read"),
        ([SAMPLES / "roster.csv", "--dry-run", "--column", "age=C"], "--column takes nickname"),
        ([SAMPLES / "roster.csv", "--dry-run", "--column", "name=Who"], "no column “Who”"),
        ([SAMPLES / "roster.csv", "--dry-run", "--encoding", "morse"], "encoding morse"),
    ],
)
def test_a_wrong_argument_says_what_would_work(club, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("roster", *arguments)


def test_a_name_that_is_given_is_tidied_like_one_in_a_cell(tmp_path):
    (file := tmp_path / "results.csv").write_text("date,place,player\n2026-01-16,1,Ace")
    printed = run("results", file, "--dry-run", "--json", "--name", " Friday\n1\x1b")
    assert json.loads(printed)[0]["tournament"] == "Friday 1"


def test_a_second_header_names_the_option_that_passes_over_the_first(tmp_path):
    (file := tmp_path / "roster.csv").write_text("nick,email\nAce,\nnick,email,name\nBo,,Bob")
    done = kareta(tmp_path / "data", "import", "roster", file, "--dry-run")
    assert "--header-row" in complaint(done)
