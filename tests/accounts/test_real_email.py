import re
from email import message_from_bytes, policy

import httpx
import pytest
from aiosmtpd.controller import Controller

from benchmarks.harness.waiting import PATIENCE_SECONDS, free_port, wait_until
from tests.accounts.visitors import with_password


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def inbox():
    inbox = Inbox()
    smtp = Controller(inbox, "127.0.0.1", free_port(), ready_timeout=PATIENCE_SECONDS)
    smtp.start()
    inbox.url = f"smtp://127.0.0.1:{smtp.port}"
    yield inbox
    smtp.stop()


@pytest.fixture
def environment(environment, inbox):
    return environment | {"EMAIL_URL": inbox.url, "KARETA_FROM_EMAIL": "club@example.org"}


def submit(browser, path, **fields):
    page = browser.get(path)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return browser.post(page.url, data={"csrfmiddlewaretoken": token, **fields})


def test_the_worker_mails_a_working_link_whatever_the_host_header_said(site, inbox, member):
    with_password(member, "marta@example.org")
    with httpx.Client(
        base_url=site.web.url, follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=False
    ) as browser:
        browser.headers["Host"] = "elsewhere.example"
        submit(browser, "/forgotten-password/", who="marta")
        del browser.headers["Host"]

        (mail,) = wait_until(lambda: inbox, "the e-mail")
        assert (mail["From"], mail["To"]) == ("club@example.org", "marta@example.org")
        (link,) = re.findall(r"http\S+", mail.get_content())
        assert link.startswith(f"{site.web.url}/reset/")
        assert "Your new password is set" in submit(browser, link, password="a new one!").text
