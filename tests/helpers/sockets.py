import json
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.harness.people import session_cookie
from benchmarks.harness.waiting import PATIENCE_SECONDS

_request_ids = count(1)


class Socket:
    """A client that keeps every frame that it is sent, and the latest message of each type."""

    def __init__(self, url, path, cookie, origin=None):
        self.raw = connect(
            url.replace("http", "ws") + path,
            origin=origin or url,
            additional_headers={"Cookie": cookie},
            proxy=None,
            legacy=True,
            max_queue=None,
            open_timeout=PATIENCE_SECONDS,
        )
        self.frames = []
        self.latest = {}

    def receive(self):
        self.frames.append(self.raw.recv(timeout=PATIENCE_SECONDS))
        message = json.loads(self.frames[-1])
        self.latest[message["type"]] = message
        return message

    def view(self, kind, condition=lambda message: True):
        """The latest message of a type, once there is one that meets the condition."""
        while kind not in self.latest or not condition(self.latest[kind]):
            self.receive()
        return self.latest[kind]

    def answer(self):
        while (message := self.receive())["type"] not in ("ack", "error"):
            pass
        return message

    def request(self, **command):
        self.raw.send(json.dumps({"id": f"request-{next(_request_ids)}", **command}))
        return self.answer()

    def act(self, move, amount=0, **overrides):
        hand = self.latest["hand"]
        turn = {"hand": hand["number"], "turn": hand["sequence"], **overrides}
        return self.request(type="act", move=move, amount=amount, **turn)

    def close_code(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code


class Sockets:
    def __init__(self):
        self._opened = []

    def open(self, url, path, member=None, *, cookie="", origin=None):
        self._opened.append(Socket(url, path, session_cookie(member) if member else cookie, origin))
        return self._opened[-1]

    def at_table(self, url, table, member):
        socket = self.open(url, f"/ws/tables/{table.pk}/", member)
        socket.view("seats")
        return socket

    def close(self):
        for socket in self._opened:
            socket.raw.close()
