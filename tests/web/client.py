"""Requests as the page makes them."""

import json
import re
import time
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def data(self):
        return json.loads(self.text)


class Client:
    def __init__(self, address):
        self.address, _, self.fragment = address.partition("#")
        parts = urlsplit(self.address)
        self.host, self.port, self.prefix = parts.netloc, parts.port, parts.path

    def send(self, method, path, body=None, **headers):
        """A header given as None is left out."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        given = {
            "Origin": f"http://{self.host}",
            **{name.replace("_", "-"): v for name, v in headers.items()},
        }
        try:
            connection.request(method, path, body, {name: value for name, value in given.items() if value})
            response = connection.getresponse()
            return Answer(response.status, dict(response.getheaders()), response.read())
        finally:
            connection.close()

    def get(self, path=""):
        return self.send("GET", f"{self.prefix}api/projects{path}")

    def post(self, path, /, **fields):
        return self.send("POST", f"{self.prefix}api/projects{path}", json.dumps(fields))


def eventually(look):
    for _ in range(1200):
        if found := look():
            return found
        time.sleep(0.05)
    raise AssertionError("it never came to pass")


def on_page(handoff):
    """A handoff as the page gives it, whose line for the person names no file and no command."""
    return re.sub(
        r"save the (reply|answer) as `.*`, run `sdp status`", r"and paste the \1 into the page", handoff
    )
