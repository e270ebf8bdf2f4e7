import json
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import reverse

from accounts import audit
from accounts.models import Club, Invitation, Member, Player, Role, Transfer
from accounts.refusals import Refused
from accounts.services import claims, guests, members, merging, wallets
from backups import contents
from benchmarks.harness.people import make_member, make_player
from cash.services import running, sitting
from leagues.standings import table as season_table
from privacy.erasing import delete_account
from privacy.names import Names
from tests.helpers.archive import hands_of
from tests.helpers.browser import PASSWORD
from tests.helpers.games import balance, people, scheduled, started
from tests.helpers.history import NAMES
from tests.helpers.rooms import Desk
from tournaments.services import registration

DELETE = reverse("delete-account")


def tables_that_hold(*words):
    """From every value in the database, whether it is kept as text, JSON or bytes."""
    spellings = {way.casefold() for word in words for way in (word, json.dumps(word)[1:-1])}
    found = set()
    with audit.one_moment():
        for batch in contents.batches(contents.columns()):
            values = (value for row in batch.rows for value in row)
            dump = " ".join(
                each.decode(errors="ignore") if isinstance(each, bytes) else str(each)
                for each in values
            ).casefold()
            if any(spelling in dump for spelling in spellings):
                found.add(batch.table)
    return found


def test_a_deleted_player_is_nowhere_in_the_database_and_their_results_stay(cast, as_, outsider):
    her, slug = cast.zaneta, cast.club.slug
    elsewhere = members.add_member(outsider.club, her.nickname, player=her.player)
    wallets.grant(outsider, elsewhere, 5, "Welcome, Żaneta", key="1")
    members.remove_member(outsider, elsewhere)
    for typed in ("żaneta", "j@example.com"):
        Client().post(reverse("log-in"), {"username": typed, "password": "wrong"})
    phone, laptop, reader = as_(her), as_(her), as_(cast.marta)
    secrets = (cast.share.token, cast.calendar.secret, her.tokens.get().digest, "Filemon")
    traces = (*NAMES, *secrets, her.player.password, laptop.session.session_key)
    assert len(tables_that_hold(*traces)) > 20
    points = {row.member_id: row.points for row in season_table(cast.season).standings}
    ledger = list(Transfer.objects.order_by("pk").values_list("pk", "amount", "created_at"))
    chips = balance(her)

    answer = phone.post(DELETE, {"password": PASSWORD}, follow=True)

    assert "Your account is deleted." in answer.text
    assert tables_that_hold(*traces) == set()
    assert Session.objects.filter(pk=reader.session.session_key).exists()
    assert laptop.get(reverse("account")).status_code == 302
    assert {row.member_id: row.points for row in season_table(cast.season).standings} == points
    assert list(Transfer.objects.order_by("pk").values_list("pk", "amount", "created_at")) == ledger
    assert balance(her) == chips
    assert audit.find_problems() == []
    with pytest.raises(IntegrityError):
        Transfer.objects.update(note="")
    anonymous = f"Anonymous {her.pk}"
    assert all(anonymous in hand.nicknames for hand in hands_of(cast.marta))
    for path in (
        cast.season.get_absolute_url(),
        cast.tournament.get_absolute_url(),
        reverse("public-standings", args=[slug]),
    ):
        assert anonymous in reader.get(path, follow=True).text
    assert f"{anonymous} deleted their account." in reader.get(reverse("log", args=[slug])).text


def test_a_games_name_from_before_they_joined_is_not_theirs(real_db, owner, club, time):
    scheduled(owner, name="Friday Turbo")
    turbo = make_member(club, "Turbo")
    for name in ("Friday Turbo", "Farewell to Turbo"):
        registration.register(scheduled(owner, name=name, buy_in=10), owner)
    delete_account(turbo.player)
    names = ["Friday Turbo", f"Farewell to Anonymous {turbo.pk}"]
    assert list(club.tournaments.order_by("pk").values_list("name", flat=True))[1:] == names
    buy_ins = Transfer.objects.filter(reason="buy_in").order_by("pk")
    assert list(buy_ins.values_list("note", flat=True)) == names


def test_a_tie_in_a_room_keeps_no_name(owner, member, time):
    desk = Desk.opened(owner, ["Marta", "Gosia", "Olga"])
    desk.bust("Marta")
    desk.bust("Gosia", tied_with="Marta")
    delete_account(member.player)
    assert tables_that_hold("Marta") == set()


def test_it_takes_the_password(member, as_):
    answer = as_(member).post(DELETE, {"password": "a guess"})
    assert "That is not your password." in answer.text
    assert Player.objects.filter(pk=member.player_id).exists()


def test_nobody_can_inherit_a_deleted_members_cards(real_db, owner, member, club, as_):
    delete_account(member.player)
    member.refresh_from_db()
    guest = guests.find_or_add_guest(club, "Marta")
    assert guest != member
    assert not member.is_guest
    assert list(club.members.guests()) == [guest]
    for attempt in (
        lambda: claims.invite_guest(owner, member),
        lambda: merging.merge_guest(owner, member, owner),
        lambda: merging.merge_guest(owner, guest, member),
    ):
        with pytest.raises(Refused):
            attempt()
    for route in ("remove-member", "reinstate-member", "member-details", "invite-guest"):
        assert as_(owner).post(reverse(route, args=[club.slug, member.pk])).status_code == 404
    for change in ({"player": make_player("Heir")}, {"status": "active"}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Member.objects.filter(pk=member.pk).update(**change)


def refusal_of(member):
    with pytest.raises(Refused) as caught:
        delete_account(Player.objects.get(pk=member.player_id))
    return caught.value.message


def test_the_last_owner_must_name_another(owner, member, as_):
    assert "only owner of Friday Club. Make someone else an owner" in refusal_of(owner)
    page = as_(owner).get(DELETE).text
    assert "only owner" in page
    assert 'type="password"' not in page
    members.set_role(owner, member, Role.OWNER)
    delete_account(owner.player)
    assert Invitation.objects.usable().exists()


def test_the_page_warns_that_a_club_with_members_keeps_its_address(owner, member, as_):
    Club.objects.update(name="Olga’s", slug="olgas")
    members.set_role(owner, member, Role.OWNER)
    assert "keeps its web address" in as_(owner).get(DELETE).text
    delete_account(owner.player)
    assert Club.objects.values_list("name", "slug").get() == (f"Anonymous {owner.pk}’s", "olgas")


def test_a_club_with_nobody_left_lets_nobody_in(owner):
    Club.objects.update(name="Olga’s", slug="olgas")
    delete_account(owner.player)
    assert not Invitation.objects.usable().exists()
    assert tables_that_hold("Olga") == set()


def test_the_operator_must_hand_the_site_on(owner, club):
    Player.objects.update(is_operator=True)
    assert "the only account on this site" in refusal_of(owner)
    heir = make_member(club, "Marta", Role.OWNER)
    assert "kareta make-operator NICKNAME" in refusal_of(owner)
    call_command("make_operator", "marta", stdout=StringIO())
    delete_account(owner.player)
    assert Player.objects.get(is_operator=True) == heir.player
    assert club.log.filter(kind="became_operator", subject=heir).exists()


def test_a_player_must_first_leave_their_games(owner, club, time):
    seated, other, waiting, registered, playing, in_room = people(club, 6)
    game = running.open_game(owner, name="Kitchen", table_size=2)
    for number, player in enumerate([seated, other], start=1):
        sitting.sit_down(game, player, number, 200)
    sitting.join_waiting_list(game, waiting)
    tomorrow = scheduled(owner, [registered], name="Tomorrow")
    started(owner, [playing, owner], name="Tonight")
    Desk.opened(owner, [in_room.nickname], start=False, name="The pub")

    assert refusal_of(seated) == "You are seated at Kitchen. Leave the table first."
    assert refusal_of(waiting) == "You are waiting for a seat at Kitchen. Leave the list first."
    assert refusal_of(registered) == "You are registered for Tomorrow. Unregister first."
    assert refusal_of(playing) == "You are playing in Tonight. Play it out or resign first."
    assert "checked in at The pub. Ask a director" in refusal_of(in_room)
    members.remove_member(owner, playing)
    assert "Try again when that game is over." in refusal_of(playing)
    registration.unregister(tomorrow, registered)
    delete_account(registered.player)


@pytest.mark.parametrize(
    ("nickname", "text", "cleaned"),
    [
        ("Ace", "ACE, ace's and Ace_1; a place in Aces", "X, X's and X_1; a place in Aces"),
        ("Ace", "Ace beat Ace (2)", "X beat Ace (2)"),
        ("(.*)", "only (.*) goes", "only X goes"),
        ("100", "100 chips", "100 chips"),
        ("小明", "谢谢小明了", "谢谢X了"),
    ],
)
def test_a_name_is_found_as_a_word_and_other_peoples_are_kept(club, nickname, text, cleaned):
    guests.find_or_add_guest(club, "Ace (2)")
    names = Names(make_member(club, nickname))
    assert names.out_of_text(text) == cleaned.replace("X", names.anonymous)
    assert names.out_of_list(f"Olga, {nickname}") == f"Olga, {names.anonymous}"
