"""A person at a fake clipboard, beside the running loop."""

import queue
import threading
import time
from contextlib import contextmanager

import pyperclip

import sdp


class Person:
    """Stands at a fake clipboard, and hears what the loop says."""

    def __init__(self):
        self.text, self.looks = "", 0
        self.copied, self.said = queue.Queue(), []

    @classmethod
    def at_the_clipboard(cls, monkeypatch):
        person = cls()
        monkeypatch.setattr(pyperclip, "copy", lambda text: person.copy(text))
        monkeypatch.setattr(pyperclip, "paste", lambda: person.paste())
        monkeypatch.setattr("sdp.watch.loop.TICK_SECONDS", 0.02)
        return person

    def copy(self, text):
        self.text = text
        self.copied.put(text)

    def paste(self):
        self.looks += 1
        return self.text

    def pastes(self):
        return self.copied.get(timeout=20)

    def copies(self, text):
        self.text, looks = text, self.looks
        until(lambda: self.looks > looks + 2)


def until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def watching(desk, person, **more):
    stop = threading.Event()
    options = {"wait": True, "clipboard": True, "stop": stop, "on_message": person.said.append, **more}
    loop = threading.Thread(target=sdp.run, args=[sdp.Project(desk.dir)], kwargs=options)
    loop.start()
    try:
        yield
        assert loop.is_alive()
    finally:
        stop.set()
        loop.join()
