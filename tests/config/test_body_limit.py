from http.client import HTTPConnection

import pytest

from config import body_limit

pytestmark = pytest.mark.embedded


def test_a_huge_upload_is_refused_before_any_of_it_is_sent(web):
    connection = HTTPConnection(web.removeprefix("http://"))
    connection.request("POST", "/log-in/", headers={"Content-Length": str(10**10)})
    answer = connection.getresponse()
    assert (answer.status, answer.read()) == (413, b"A request can be 20 MB at most.\n")


def test_one_that_does_not_state_its_size_is_refused_once_it_passes_the_limit(web, monkeypatch):
    monkeypatch.setattr(body_limit, "MAX_BODY_MEGABYTES", 0)
    connection = HTTPConnection(web.removeprefix("http://"))
    connection.request("POST", "/log-in/", headers={"Transfer-Encoding": "chunked"})
    connection.send(b"1\r\nx\r\n")
    assert connection.getresponse().status == 413
