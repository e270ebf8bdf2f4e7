"""Real errors, read as the site's own handler writes them."""

import asyncio
import gc
import io
import logging
import smtplib
from unittest.mock import Mock, patch

import pytest
from celery.worker.consumer import Consumer
from django.db import DatabaseError, transaction
from django.test import Client
from django.urls import get_resolver, reverse
from kombu import Message

from accounts import tasks
from accounts.models import Invitation
from accounts.models.clubs import new_token
from cash.services import running
from config.sockets import socket_routes
from privacy.logs import DiscreetFormatter
from tables.models import LiveHand
from tournaments.models.tournaments import new_clock_token

CARDS, TYPED = "AsKdQh", "correct horse"
logger = logging.getLogger("kareta.test")


@pytest.fixture
def log():
    handlers = logging.getLogger().handlers
    (handler,) = (each for each in handlers if isinstance(each.formatter, DiscreetFormatter))
    stream, handler.stream = handler.stream, io.StringIO()
    yield handler.stream.getvalue
    handler.stream = stream


def fail_with(text):
    def fail(*arguments):
        try:
            {}[text]
        except KeyError as error:
            raise ValueError(text) from error

    return fail


def test_a_failing_page_logs_where_it_failed_and_not_its_secret(log, club):
    token = club.invitations.get().token
    with patch.object(Invitation.objects, "usable", fail_with(token + CARDS)):
        answer = Client(raise_request_exception=False).get(reverse("join", args=[token]))
    assert answer.status_code == 500
    for useful in (
        "Error: /join/[hidden]/",
        "accounts/views/entering.py",
        "KeyError",
        "ValueError",
    ):
        assert useful in log()
    assert token not in log()
    assert CARDS not in log()


def test_every_route_with_a_secret_in_it_is_hidden(log):
    def is_secret(parameter):
        return parameter.endswith(("token", "secret"))

    pages = [
        (pattern, parameters)
        for name, (forms, *_) in get_resolver().reverse_dict.items()
        for pattern, parameters in forms
        if isinstance(name, str) and any(map(is_secret, parameters))
    ]
    secrets = {"clock_token": new_clock_token()}
    paths = [
        pattern % {each: secrets.setdefault(each, new_token()) for each in parameters}
        for pattern, parameters in pages
    ]
    paths += [
        str(route.pattern).replace(f"<slug:{name}>", secrets["clock_token"])
        for route in socket_routes
        for name in filter(is_secret, route.pattern.converters)
    ]
    assert len(paths) >= 8
    for path in paths:
        logger.error("Internal Server Error: /%s", path)
    assert log().count("[hidden]") == len(paths)
    assert not [name for name, secret in secrets.items() if is_secret(name) and secret in log()]


@pytest.mark.parametrize("broken", [{"number": -1}, {"deck": CARDS, "start": None}])
def test_a_database_error_names_the_constraint_and_not_the_row(log, owner, broken):
    table = running.open_game(owner, name="Kitchen").table
    with pytest.raises(DatabaseError) as caught, transaction.atomic():
        LiveHand.objects.create(
            **{"table": table, "number": 1, "deck": CARDS, "start": {}} | broken
        )
    logger.error("Could not deal: %r", caught.value, exc_info=caught.value)
    assert "constraint" in log()
    assert CARDS not in log()


def test_a_failing_task_logs_neither_its_arguments_nor_the_errors_words(log):
    with patch.object(tasks.passwords, "email_reset_links", fail_with(TYPED)):
        tasks.email_reset_links.apply([TYPED])
    assert "email_reset_links" in log()
    assert "ValueError" in log()
    assert TYPED not in log()


def test_a_task_that_a_worker_does_not_know_is_not_quoted(log):
    message = Message(f'[["{TYPED}"]]', headers={"argsrepr": TYPED, "id": "1", "task": "gone"})
    message.reject_log_error = Mock()
    Consumer.on_unknown_task(Mock(), [[TYPED]], message, KeyError("gone"))
    assert "unregistered task" in log()
    assert TYPED not in log()


def test_a_failure_in_the_event_loop_is_not_quoted(log):
    async def deal():
        fail_with(CARDS)()

    async def forget_to_wait():
        asyncio.get_running_loop().call_soon(fail_with(CARDS), CARDS)
        await asyncio.wait([asyncio.create_task(deal())])

    asyncio.run(forget_to_wait())
    gc.collect()
    assert "never retrieved" in log()
    assert "Exception in callback" in log()
    assert CARDS not in log()


@pytest.mark.parametrize(
    ("argument", "written"),
    [
        ("redis://:hunter@2@cache:6379/0", "redis://:[hidden]@cache:6379/0"),
        ("Bearer kareta_" + "0f" * 32, "Bearer kareta_[hidden]"),
        (smtplib.SMTPDataError(550, b"Bad link"), "SMTPDataError: code 550"),
        (OSError(28, "No space left on device"), "OSError: [Errno 28] No space left on device"),
        ("/clubs/friday/hands/12/", "/clubs/friday/hands/12/"),
    ],
)
def test_what_a_host_needs_to_know_stays(log, argument, written):
    logger.warning("Failed: %s", argument)
    assert log().endswith(f"Failed: {written}\n")
