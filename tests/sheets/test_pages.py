from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from sheets.models import Upload
from sheets.reading.grids import MAX_BYTES
from sheets.services import uploads
from sheets.tasks import forget_old_uploads
from tests.accounts.visitors import url
from tests.sheets.files import imported, rows, sample, workbook


@pytest.fixture
def client(as_, director):
    return as_(director)


def upload(client, club, kind, content, name="sheet.csv"):
    source = {"text": content} if isinstance(content, str) else {}
    source = source or {"file": SimpleUploadedFile(name, content)}
    return client.post(url("sheets", club), {"kind": kind, **source}, follow=True)


def send(page, /, **changes):
    """The preview's form, as a browser sends it."""
    fields = {field.name: field.value() or "" for field in page.context["preview"].columns_form}
    return page.client.post(page.request["PATH_INFO"], fields | changes, follow=True)


def test_nothing_changes_until_the_preview_is_accepted_and_then_only_once(client, club):
    page = upload(client, club, "results", sample("results-as-typed"))
    assert "Żubr, Ace, River Rat" in page.text
    assert not club.members.guests().exists()
    done = send(page, **{"import": ""}).text
    assert "Tournaments added (2): Friday 1 (2026-01-16), Friday 2 (2026-02-06)." in done
    assert "New guests (3): Żubr, Ace, River Rat." in done
    assert "This preview is over" in send(page, **{"import": ""}).text
    assert club.tournaments.count() == 2
    assert not Upload.objects.exists()


def test_the_address_chooses_the_kind_and_nothing_else(client, club):
    page = url("sheets", club) + "?kind=roster&file=x"
    assert client.get(page).context["form"]["kind"].value() == "roster"
    assert "Choose a file or paste" in client.post(page, {"kind": "roster"}).text


def test_a_sheet_with_one_wrong_row_imports_none(client, club):
    page = upload(client, club, "results", sample("results").replace(b"3,River", b"x,River"))
    assert "Row 4: place is “x”" in send(page, **{"import": ""}).text
    assert not club.tournaments.exists()


def test_guesses_are_corrected_and_ambiguities_settled_on_the_page(client, club):
    page = upload(client, club, "results", "date\tplace\tplayer\tKasa\n03/04/2026\t1\tAce\t12,50")
    assert "date_order" in [field.name for field in page.context["preview"].hints_form.asked()]
    assert "Two columns are set to “Place”" in send(page, column_3="place").text
    answers = {"column_3": "prize", "date_order": "mdy", "unit": "zł", "import": ""}
    assert "Only whole amounts" in send(page, **answers).text
    send(page, round_amounts="on", **answers)
    night = club.tournaments.get()
    assert (night.name, night.prize_pool, night.unit) == ("2026-03-04", 13, "zł")


def test_another_page_gets_guesses_of_its_own(client, club):
    book = workbook(Old=[["nick", "name"], ["A", "Anna"]], New=[["name", "nick"], ["Bob", "B"]])
    send(upload(client, club, "roster", book, "club.xlsx"), page="New", **{"import": ""})
    assert club.members.guests().values_list("nickname", "full_name").get() == ("B", "Bob")


def test_a_sheets_cells_stay_text_on_the_page(client, club):
    page = upload(client, club, "roster", "<i>a,nick,email\n<i>b,<i>c,<i>d")
    assert "&lt;i&gt;d" in page.text
    assert "<i>" not in page.text + send(page, column_2="").text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(" ", "Choose a file or paste"), (bytes(MAX_BYTES + 1), "larger than 5 MB")],
    ids=["nothing", "too much"],
)
def test_nothing_and_too_much_are_refused_and_not_kept(client, club, content, cause):
    assert cause in upload(client, club, "roster", content).text
    assert not Upload.objects.exists()


def test_a_file_that_is_no_sheet_says_so(client, club):
    assert "not a CSV or xlsx file" in upload(client, club, "roster", bytes(99) + b"\xff").text


def test_each_download_holds_what_was_imported(client, director, club):
    for kind in ("results", "structure"):
        imported(director, kind, sample(kind), name="Głęboka")
    results = client.get(url("export-results", club))
    structure = client.get(url("export-structure", club, club.structures.get().pk))
    assert rows("results", results.content) == rows("results", sample("results"))
    assert rows("structure", structure.content) == rows("structure", sample("structure"))
    assert "attachment" in structure["Content-Disposition"]


def test_the_roster_never_gives_away_the_address_on_an_account(client, member, club):
    member.player.email = "private@example.org"
    member.player.save()
    assert "Marta,,\r\n" in client.get(url("export-roster", club)).text


def test_few_uploads_are_kept_and_not_for_long(director):
    for _ in range(uploads.MAX_KEPT + 1):
        uploads.keep(director, "roster", b"nick\nAce")
    forget_old_uploads()
    assert Upload.objects.count() == uploads.MAX_KEPT
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        forget_old_uploads()
    assert not Upload.objects.exists()


def test_rebuys_that_look_like_money_need_an_answer_of_their_own(client, club):
    page = upload(client, club, "results", "date,place,player,rebuys\n03/04/2026,1,Ace,5")
    page = send(page, date_order="dmy")
    assert "count_rebuys" in [field.name for field in page.context["preview"].hints_form.asked()]
    confirmed = send(page, date_order="dmy", count_rebuys="on")
    assert confirmed.context["preview"].ready.rows[0].rebuys == 5
