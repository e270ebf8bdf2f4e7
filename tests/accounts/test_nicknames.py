import pytest
from django.utils.html import escape

from accounts.models import Player
from accounts.services import wallets
from tests.accounts.visitors import log_in, logged_in_as, sign_up, url

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"


@pytest.mark.parametrize(
    "nickname",
    ["McFly", "Żółć", "李雷", "🂡 Ace", "👩\u200d🚀", "♠\ufe0f", "ß" * 20, SCOTLAND, PERSIAN],
)
def test_a_nickname_is_kept_as_typed_and_logs_in(invitation, nickname):
    assert logged_in_as(sign_up(invitation, nickname).client) == nickname
    assert logged_in_as(log_in(nickname.upper()).client) == nickname


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Żółć", "żÓŁĆ"),
        ("Straße", "STRASSE"),
        ("Big Al", " big   al "),
        ("Zoé", "Zoe\u0301"),
        ("Al", "\uff21\uff4c"),
        ("\u0390", "\u03aa\u0301"),
        ("Ayd\u0131n", "AYDIN"),
        ("\u0130pek", "ipek"),
        *(("Ania", f"Ania{blank}") for blank in "\u200d\ufe00\u034f\u3164\u2800\U000e0100"),
    ],
)
def test_a_nickname_that_reads_the_same_is_taken(invitation, first, second):
    sign_up(invitation, first)
    assert "That nickname is taken" in sign_up(invitation, second).text


@pytest.mark.parametrize(
    "nickname",
    ["", "  ", "x" * 21, "a\0b", "\u202eainA", "\u200d", "\u3164", "\u2800", "\ufdfa" * 2],
)
def test_an_unreadable_nickname_is_refused(invitation, nickname):
    assert "nickname" in sign_up(invitation, nickname).context["form"].errors
    assert Player.objects.count() == 1


@pytest.mark.parametrize("nickname", ["Unknown", "NONE", "Brak", "?", "-"])
def test_a_nickname_that_a_sheet_takes_for_nobody_is_refused(invitation, nickname):
    assert "would read as nobody" in sign_up(invitation, nickname).text


def test_markup_stays_text(as_, owner, club, invitation):
    markup = '<i>"%(actor)s{{1}}'
    welcome = sign_up(invitation, markup)
    joined = club.members.get(nickname=markup)
    wallets.grant(owner, joined, 1, markup, key="a")
    paths = [url(name, club) for name in ("members", "log", "move-chips")]
    for page in [welcome, *map(as_(owner).get, [*paths, url("manage-member", club, joined.pk)])]:
        assert escape(markup) in page.text
        assert '<i>"' not in page.text
