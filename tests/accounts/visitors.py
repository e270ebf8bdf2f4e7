"""What a person does in a browser to get in."""

from django.contrib import auth
from django.test import Client
from django.urls import reverse

PASSWORD = "seven-deuce offsuit"


def with_password(member, email=""):
    member.player.set_password(PASSWORD)
    member.player.email = email
    member.player.save()
    return member


def log_in(nickname, password=PASSWORD, *, client=None, page="log-in", **request):
    credentials = {"username": nickname, "password": password}
    return (client or Client()).post(reverse(page), credentials, **request)


def logged_in_as(client):
    return getattr(auth.get_user(client), "nickname", None)


def sign_up(invitation, nickname, password=PASSWORD):
    form = {"nickname": nickname, "password": password}
    return Client().post(invitation.get_absolute_url(), form, follow=True)


def url(name, club, *args):
    return reverse(name, args=[club.slug, *args])


def log_of(client, club):
    """The club's log as this visitor reads it, newest first."""
    return [text for _, text in client.get(url("log", club)).context["lines"]]
