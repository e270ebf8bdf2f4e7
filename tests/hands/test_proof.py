import hashlib
import json
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from engine import commitment
from hands.services import archiving
from tables.models import LiveHand
from tests.helpers.games import deal, play_out


@pytest.fixture
def hand(table, time, players):
    return play_out(deal(time, table, players), all_in=players[:2]).hand


@pytest.fixture
def download(hand, member, as_):
    return lambda: as_(member).get(f"/clubs/{member.club.slug}/hands/{hand.id}/proof.json").json()


@pytest.fixture
def verify(tmp_path):
    def run(proof, *options, encoding="utf-8"):
        path, said = tmp_path / "deal.json", StringIO()
        path.write_text(proof if isinstance(proof, str) else json.dumps(proof), encoding)
        try:
            call_command("verify", path, *options, stdout=said)
        except CommandError as error:
            return error.returncode, str(error)
        return 0, said.getvalue()

    return run


def test_an_honest_deal_passes_before_and_after_archiving(hand, download, verify):
    before = download()
    archiving.archive_finished()
    assert download() == before
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        code, said = verify(before, "--digest", hand.digest.upper(), encoding=encoding)
        assert (code, "all 9 cards" in said, "was kept" in said) == (0, True, True)
    assert "Nothing here shows" in verify(before)[1]


def seen_in(proof, **notes):
    seen = {"digest": proof["digest"], "seats": proof["seats"], "hole_cards": {}, "board": []}
    return seen | notes


def test_it_lists_what_it_checked_for_comparing_with_the_table(hand, download, verify, member):
    said = verify(download(), "--digest", hand.digest)[1].splitlines()
    seats = [seat.number for seat in hand.start.seats]
    assert f"Seats, in the order of the deal: {str(seats)[1:-1]}" in said
    assert f"Seat {seats[hand.position_of(member.pk)]}: Ac Ad" in said
    assert f"Board: {' '.join(hand.play.board)}" in said


@pytest.mark.parametrize("late", [False, True])
def test_a_browser_that_came_in_late_vouches_only_from_then_on(download, verify, late):
    proof = download()
    code, said = verify(proof | {"witnessed": seen_in(proof, late=late)})
    assert (code, "only from then on" in said, "kept from the deal" in said) == (0, late, not late)


def test_the_proof_follows_the_recipe_in_the_docs(hand, download):
    def sha256(text):
        return hashlib.sha256(text.encode()).hexdigest()

    proof = download()
    assert sha256("".join(proof["seals"])) == hand.digest
    for position, opened in zip([7, 8, 9, 11, 13], proof["board"], strict=True):
        assert sha256(f"{position}:{opened['card']}:{opened['salt']}") == proof["seals"][position]


def test_a_server_that_swaps_the_river_is_caught_by_the_kept_digest(hand, download, verify):
    deck = list(hand.deck)
    deck[13], deck[30] = deck[30], deck[13]
    LiveHand.objects.update(deck="".join(deck))
    forged = download()
    assert verify(forged)[0] == 0  # it agrees with itself, so only the kept digest can tell
    code, said = verify(forged, "--digest", hand.digest)
    assert (code, "not the one that was kept" in said) == (1, True)


def swap_a_card(proof, hand):
    proof["board"][4]["card"] = hand.deck[30]


def deal_the_burn_card(proof, hand):
    secret = bytes(LiveHand.objects.get().secret)
    proof["board"][4] = {"card": hand.deck[12], "salt": commitment.salt(secret, 12)}


def give_the_players_each_others_cards(proof, hand):
    proof["hole_cards"] = dict(
        zip(proof["hole_cards"], reversed(proof["hole_cards"].values()), strict=True)
    )


def reseal_a_swapped_card(proof, hand):
    swap_a_card(proof, hand)
    proof["seals"][13] = commitment.seal(13, **proof["board"][4])


def deny_what_the_browser_saw(proof, hand):
    proof["witnessed"] = seen_in(proof, board=["As"])


def change_a_card_on_the_screen_alone(proof, hand):
    proof["witnessed"] = seen_in(proof, contradicted=True)


@pytest.mark.parametrize(
    ("cheat", "fault"),
    [
        (swap_a_card, "is not the card sealed at position 13"),
        (deal_the_burn_card, "is not the card sealed at position 13"),
        (give_the_players_each_others_cards, "is not the card sealed"),
        (reseal_a_swapped_card, "seals do not give the digest"),
        (deny_what_the_browser_saw, "not those that the browser saw"),
        (change_a_card_on_the_screen_alone, "change during the hand"),
    ],
)
def test_a_cheat_fails_the_check(hand, download, verify, cheat, fault):
    cheat(proof := download(), hand)
    code, said = verify(proof, "--digest", hand.digest)
    assert code == 1
    assert fault in said


def test_a_deck_sealed_with_a_card_twice_fails(hand, download, verify):
    proof = download()
    proof["board"][4]["card"] = "Ac"
    proof["seals"][13] = commitment.seal(13, **proof["board"][4])
    proof["digest"] = commitment.digest(proof["seals"])
    assert verify(proof) == (1, f"Hand {hand.id} FAILS the check.\nAc was dealt twice.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "truncated"), ("[]", "Expected `object`"), ("{}", "`format`"), (" " * 200_000, "100 KB")],
    ids=range(4),
)
def test_a_file_that_is_no_proof_is_refused_with_the_cause(verify, content, cause):
    code, said = verify(content)
    assert code == 2
    assert cause in said


@pytest.mark.embedded
def test_verifying_needs_no_site(download, tmp_path):
    (tmp_path / "deal.json").write_text(json.dumps(download()))
    command = [Path(sys.executable).with_name("kareta"), "verify", "deal.json"]
    subprocess.run(command, cwd=tmp_path, env={"KARETA_DATA": tmp_path / "data"}, check=True)
    assert not (tmp_path / "data").exists()
