"""A guest's end of a link, with no browser. It connects only to this computer."""

import json
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit
from uuid import uuid4

import websocket


def until(condition, seconds=20):
    """Wait for what the server's thread does."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It did not happen."
        time.sleep(0.005)
    return found


def fetch(url, port=None, method="GET", **headers):
    """The response to a request for `url`, made to the link's own port on the loopback address."""
    parts = urlsplit(url)
    connection = HTTPConnection("127.0.0.1", port or parts.port, timeout=20)
    connection.request(method, parts.path, headers={"Host": parts.netloc, **headers})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


class Guest:
    def __init__(self, link, page="", **headers):
        url = getattr(link, "url", link)
        self.socket = websocket.create_connection(
            f"{url.replace('http', 'ws', 1)}socket?page={page}",
            timeout=20,
            http_no_proxy=["*"],
            skip_utf8_validation=True,  # It is slow, and `json.loads` does it anyway.
            **headers,
        )
        self.state, self.heard, self.close_code = {}, [], None
        self._sent = 0
        self.hear()

    @property
    def scene(self):
        return self.state["_scene"]

    @property
    def participants(self):
        return self.state["_participants"]

    def hear(self):
        """The next message, or None if the connection has been closed."""
        kind, data = self.socket.recv_data()
        if kind == websocket.ABNF.OPCODE_CLOSE:
            self.close_code = int.from_bytes(data[:2])
            return None
        self.heard.append(data)
        message = json.loads(data)
        self.state |= message.get("state", {})
        return message

    def hear_until(self, condition):
        while not condition():
            assert self.hear() is not None, f"The connection was closed with {self.close_code}."

    def wait_for_close(self):
        while self.hear():
            pass
        return self.close_code

    def post(self, type, **fields):
        self._sent += 1
        revision = self.state.get("_scene", {}).get("revision")
        self.socket.send(
            json.dumps({"type": type, "id": str(self._sent), "revision": revision, **fields})
        )

    def reply(self):
        while "reply" not in (message := self.hear()):
            pass
        return {key: value for key, value in message["reply"].items() if key != "id"}

    def send(self, type, **fields):
        self.post(type, **fields)
        return self.reply()

    def catch_up(self):
        """A reply always comes after the current state."""
        self.send("ping")
        return self

    def act(self, action):
        return self.catch_up().send("act", action=action)

    def close(self):
        self.socket.shutdown()


class Pupil(Guest):
    def __init__(self, link, name):
        super().__init__(link)
        self.send("join", name=name, browser=name)

    @property
    def view(self):
        return self.state["_view"]

    def entry(self, typed="", **fields):
        return {"typed": typed, "key": uuid4().hex, "about": self.view["id"], **fields}

    def enter(self, type, typed="", **fields):
        return self.send(type, **self.entry(typed, **fields))
