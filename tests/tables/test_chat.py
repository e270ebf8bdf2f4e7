import pytest
from django.db.models import F
from django.utils import timezone

from accounts.logbook import describe
from accounts.models import LogEntry
from accounts.refusals import Refused
from tables.live.chat_feed import ChatFeed
from tables.models import ChatLine, Mute
from tables.services import chat
from tests.helpers.games import deal, people, play_out, started


@pytest.fixture
def table(time, owner, member):
    return started(owner, [owner, member]).open_tables.get()


@pytest.fixture(autouse=True)
def _no_time_passes_unless_asked(monkeypatch):
    monkeypatch.setattr(chat, "BURST", chat.BURST * 1000)


def refusal_of(service, *args):
    try:
        service(*args)
    except Refused as refusal:
        return refusal.code
    return None


def say(table, member, text="Hello"):
    return refusal_of(chat.say, table.pk, member.pk, text, f"r{timezone.now().timestamp()}")


def mute(table, actor, member, muted=True):
    return refusal_of(chat.set_muted, table.pk, actor.pk, member.pk, muted)


def let_the_burst_pass():
    ChatLine.objects.update(said_at=F("said_at") - chat.BURST)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" \n", "chat_empty"),
        ("a" * 201, "chat_too_long"),
        ("a\x00b", "chat_not_text"),
        ("\x1b[2J", "chat_not_text"),
        ("ż" * 200, None),
    ],
)
def test_only_a_line_of_text_is_taken(table, member, text, code):
    assert say(table, member, text) == code


def test_a_resent_line_is_said_once(table, member):
    for _ in range(2):
        chat.say(table.pk, member.pk, " Nice \n hand ", "same")
    assert ChatLine.objects.get().text == "Nice hand"


def test_a_member_who_talks_too_fast_waits_and_the_others_do_not(table, member, owner):
    assert [say(table, member) for _ in range(6)] == [None] * 5 + ["chat_too_fast"]
    assert say(table, owner) is None
    let_the_burst_pass()
    assert say(table, member) is None


def test_only_the_latest_lines_are_kept(table, member):
    for number in range(chat.LINES_KEPT + 5):
        say(table, member, str(number))
        let_the_burst_pass()
    assert ChatLine.objects.count() == chat.LINES_KEPT
    assert ChatLine.objects.earliest("pk").text == "5"


def test_a_spectator_is_silent_during_a_tournament_hand(time, table, member, director):
    state = deal(time, table)
    assert (say(table, director), say(table, member)) == ("spectating", None)
    play_out(state)
    assert say(table, director) is None


def test_a_mute_holds_at_every_table_and_is_logged(table, club, member, director):
    other = started(director, [member, *people(club, 1)]).open_tables.get()
    assert mute(table, director, member) is mute(table, director, member) is None
    assert say(table, member) == say(other, member) == "muted"
    mute(other, director, member, False)
    assert say(table, member) is None
    assert [describe(each) for each in LogEntry.objects.filter(subject=member).order_by("pk")] == [
        "Darek muted Marta in table chat for 12 h.",
        "Darek let Marta chat again.",
    ]


def test_a_mute_ends_by_itself(table, member, director):
    mute(table, director, member)
    Mute.objects.update(until=timezone.now())
    assert say(table, member) is None


def test_only_a_director_mutes_and_only_their_own_members(table, owner, member, director, outsider):
    assert mute(table, member, owner) == "not_director"
    assert mute(table, director, owner) == mute(table, director, outsider) == "cannot_mute"


def test_the_bulk_check_agrees_with_the_feed(table, owner, member):
    for change in (lambda: None, lambda: say(table, member), lambda: mute(table, owner, member)):
        change()
        assert ChatFeed.read_versions([table.pk]) == {table.pk: ChatFeed(table.pk)._read()[0]}


def test_a_line_reaches_the_table_even_from_another_process(web, sockets, table, owner, member):
    speaker, listener = (sockets.at_table(web, table, each) for each in (member, owner))
    assert speaker.request(type="say", text="\x00")["code"] == "chat_not_text"
    assert speaker.request(type="say", text="<b>Hi</b>")["type"] == "ack"
    [line] = listener.view("chat", lambda view: view["lines"])["lines"]
    assert (line["nickname"], line["text"]) == ("Marta", "<b>Hi</b>")
    table.chat_lines.create(member=member, text="Unannounced")
    listener.view("chat", lambda view: len(view["lines"]) == 2)
