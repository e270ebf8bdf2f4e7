import socket
import threading
from itertools import count, repeat
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.decorators import login_not_required
from django.db import connections
from django.urls import path, reverse

from accounts.models import Club
from accounts.refusals import Refused
from benchmarks.harness.waiting import wait_until
from hands.exports import FORMATS, download, streaming
from tests.engine.playing import arranged, play
from tests.hands.exports.examples import seen

HAND = seen(play(arranged("AhAd", "Kc7d"), "f"))
TEXT = FORMATS["txt"]
ANIA, BOB = 1, 2
fetches = []


@login_not_required
def view(request, size):
    def batches():
        for number in count():
            Club.objects.exists()
            fetches.append((threading.current_thread().name, connections["default"]))
            if number == size:
                return
            yield [HAND] * 50

    return download(batches(), TEXT, "night", ANIA)


urlpatterns = [path("<int:size>", view)]


@pytest.fixture(autouse=True)
def _nothing_running(monkeypatch):
    monkeypatch.setattr(streaming, "_downloads", streaming.WeakSet())
    fetches.clear()


def running():
    return sum(each.is_running for each in list(streaming._downloads))


def holds_a_connection():
    return any(connection.connection for _, connection in fetches)


@pytest.mark.urls(__name__)
def test_a_download_arrives_whole_from_a_thread_that_no_table_uses(web):
    with build_opener(ProxyHandler({})).open(f"{web}/3") as response:
        assert response.headers["Content-Disposition"] == 'attachment; filename="night.txt"'
        assert response.read().decode() == TEXT.write(HAND) * 150
    assert not any(name.startswith(("reading", "writing", "heartbeat")) for name, _ in fetches)
    assert not holds_a_connection()
    assert not running()


@pytest.mark.urls(__name__)
def test_a_client_that_leaves_takes_no_place_or_connection_with_it(web):
    address = urlsplit(web)
    with socket.create_connection((address.hostname, address.port)) as client:
        client.sendall(f"GET /10000 HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
        with client.makefile("rb") as lines:
            assert any(line.startswith(b"PokerStars Hand") for line in lines)
        assert running() == 1
    wait_until(lambda: not running() and not holds_a_connection())
    assert len(fetches) < 10_000


def test_a_batch_is_fetched_only_when_the_last_has_been_sent(db):
    numbers = count()
    response = download(([HAND] for _ in numbers), TEXT, "night", ANIA)

    async def take_two():
        parts = aiter(response)
        return [await anext(parts), await anext(parts)]

    assert async_to_sync(take_two)() == [TEXT.write(HAND).encode()] * 2
    assert next(numbers) == 2


@pytest.fixture
def full_house():
    others = range(ANIA + 1, ANIA + 1 + streaming.MOST_AT_ONCE)
    return [download(repeat([HAND]), TEXT, "night", player_id) for player_id in others]


def test_one_too_many_is_refused_until_another_ends(db, full_house):
    with pytest.raises(Refused, match="Try again in a minute"):
        download([], TEXT, "night", ANIA)
    full_house.pop()  # as Django drops a response whose client left before it began
    assert download([], TEXT, "night", ANIA).status_code == 200


def test_one_player_cannot_take_every_place(db):
    own = [download(repeat([HAND]), TEXT, "night", ANIA) for _ in range(2)]
    with pytest.raises(Refused, match="Wait for one of your downloads"):
        download([], TEXT, "night", ANIA)
    assert download([], TEXT, "night", BOB).status_code == 200
    own.pop()
    assert download([], TEXT, "night", ANIA).status_code == 200


def test_a_players_limit_covers_pages_the_api_and_their_own_data(as_, member, owner):
    her, slug = as_(member), member.club.slug
    page, api = f"/clubs/{slug}/hands/export.txt", f"/api/v1/clubs/{slug}/hands/export.txt"
    held = [her.get(page), her.get(reverse("download-data"))]
    assert [each.streaming for each in held] == [True, True]
    assert her.get(api).json()["error"]["code"] == "too_many_exports"
    assert not her.get(page).streaming
    assert as_(owner).get(api).streaming


def test_clients_that_stop_reading_keep_nobody_out(full_house, monkeypatch):
    monkeypatch.setattr(streaming, "STALLED_AFTER_SECONDS", 0)
    assert download([], TEXT, "night", ANIA).status_code == 200


def test_waking_stalled_downloads_wins_a_player_no_more_places(monkeypatch):
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(streaming, "STALLED_AFTER_SECONDS", 0)
        woken = [download([], TEXT, "night", ANIA) for _ in range(streaming.MOST_AT_ONCE)]
    assert running() == len(woken)
    assert download([], TEXT, "night", BOB).status_code == 200


def test_a_failure_breaks_the_download_off_and_frees_its_place(db):
    response = download((1 / 0 for _ in "x"), TEXT, "night", ANIA)

    async def read():
        return [part async for part in response]

    with pytest.raises(ZeroDivisionError):
        async_to_sync(read)()
    assert not running()


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../a"; b\r\nX: y', 'filename="a-b-x-y.ohh"'),
        ("Żółć 2", "filename*=utf-8''%C5%BC%C3%B3%C5%82%C4%87-2.ohh"),
        ("🂡", 'filename="hands.ohh"'),
        ("a" * 999, f'filename="{"a" * 60}.ohh"'),
    ],
)
def test_any_text_makes_a_safe_file_name(name, header):
    assert (
        download([], FORMATS["ohh"], name, ANIA)["Content-Disposition"] == f"attachment; {header}"
    )
