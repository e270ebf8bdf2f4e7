"""Changing a password, and resetting a forgotten one.

Whoever can reset a password can see that player's cards, so no club role can.
"""

from datetime import timedelta

from axes.utils import reset as lift_lockout
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts import addresses, languages, logbook, nicknames, passes
from accounts.live import recheck_sockets
from accounts.models import Player
from accounts.refusals import Refused

_EMAIL_INTERVAL = timedelta(minutes=5)


def issue_reset_path(player: Player) -> str:
    """The operator's one-time link. The player's clubs can all see that it was made."""
    for member in player.memberships.all():
        logbook.MADE_RESET_LINK.about(member)
    return _reset_path(player)


def email_reset_links(nickname_or_email: str, asked_in: str = "") -> None:
    """Each in its player's language or, if they have chosen none, in that of the request."""
    players = Player.objects.exclude(email="").filter(
        Q(nickname_key=nicknames.key_of(nickname_or_email)) | Q(email__iexact=nickname_or_email)
    )
    now = timezone.now()
    not_just_emailed = players.exclude(reset_emailed_at__gt=now - _EMAIL_INTERVAL)
    for player in not_just_emailed:
        if not_just_emailed.filter(pk=player.pk).update(reset_emailed_at=now):
            context = {"player": player, "link": addresses.site_url() + _reset_path(player)}
            with translation.override(languages.offered(player.language) or asked_in or None):
                body = render_to_string("accounts/reset_email.txt", context)
                send_mail(_("Your Kareta password"), body, None, [player.email])


def reset_password(player: Player, password: str) -> None:
    """A new hash ends all the player's sessions, and voids the link that led here."""
    unchanged = Player.objects.filter(pk=player.pk, password=player.password)
    player.set_password(password)
    with transaction.atomic():
        # Two requests may both have found the link good: the first to change the hash wins.
        if not unchanged.update(password=player.password):
            raise Refused("link_used", _("This link has just been used. Log in, or get another."))
        lift_lockout(username=player.nickname_key)
        for member in player.memberships.all():
            logbook.RESET_PASSWORD.about(member)
        _shut_others_out(player)


def change_password(player: Player, password: str) -> None:
    player.set_password(password)
    with transaction.atomic():
        player.save(update_fields=["password"])
        _shut_others_out(player)


def _shut_others_out(player: Player) -> None:
    passes.end_with_old_password(player)
    recheck_sockets(player.pk)


def _reset_path(player: Player) -> str:
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("reset-password", args=[uid, default_token_generator.make_token(player)])
