"""A user with several reviewers, and model-written findings in several wordings."""

import sdp
from tests.support import ANSWERS, FIX, THREE, Desk

ORDER = '"On a price change we delete the key, then commit."'
STALE = f"""A reader can put the stale price back into the cache
Quote: {ORDER}
Why: Between the delete and the commit, a concurrent reader misses, loads the old price and caches it again.
Fix: Commit first, and delete afterwards."""
STALE_TOO = """Deleting before the commit lets a concurrent reader cache the old price again
Quote: "we delete the key, then commit"
Why: A reader that misses between the two loads the old row, so the cache holds a stale price.
Fix: Delete afterwards."""
STALE_THREE = f"""Race: a stale price returns to the cache
Quote: {ORDER}
Why: A concurrent reader misses between delete and commit, loads the old price, and caches it again.
Fix: Delete afterwards."""
OUTAGE = f"""Nothing says what happens when Redis is down
Quote: {ORDER}
Why: If the call times out, the write either hangs or raises, and merchants cannot save anything.
Fix: Give it a timeout and retry from a queue."""
LIFETIME = """Ten minutes is too long for a flash sale
Quote: "Entries live for ten minutes."
Why: A sale of five minutes is over before an entry expires.
Fix: Make it a setting."""
FIXED = "BLOCK-1: fixed. The commit now comes first.\n" + FIX
DISPUTED = "disputed. Reads take the row lock, so none falls between."


def review(*blocking, suggest=(), verdict=""):
    findings = [f"BLOCK-{n}: {text}" for n, text in enumerate(blocking, 1)]
    findings += [f"SUGGEST-{n}: {text}" for n, text in enumerate(suggest, 1)]
    return ANSWERS + "\n".join([*findings, f"VERDICT: {verdict or ('revise' if blocking else 'pass')}"])


def checked(**words):
    """A check's reply, from `b1="resolved"` and the like."""
    lines = [f"BLOCK-{name[1:]}: {word}. The text shows it." for name, word in words.items()]
    return "\n".join([*lines, f"VERDICT: {'revise' if 'unresolved' in words.values() else 'pass'}"])


class Table(Desk):
    @classmethod
    def seat(cls, *names, **more):
        return cls(sdp.review("cache.md", **THREE, reviewers=names, **more))

    @property
    def waiting(self):
        return [(one["seat"], one["kind"]) for one in self.status["handoffs"]]

    @property
    def findings(self):
        found = [point for point in self.status["points"] if point["kind"] in ("blocking", "suggestion")]
        return {point["id"]: point["raised_by"] for point in found}

    def of(self, seat):
        return next(one for one in self.status["handoffs"] if one["seat"] == seat)

    def text_of(self, seat):
        return self.project.next(to=seat)["text"]

    def say(self, **bodies):
        """Hands in each seat's reply, in the order given."""
        for seat, body in bodies.items():
            taken = self.project.submit(self.wrap(body, self.of(seat)))
            assert taken["ok"], taken["problems"]
        return self
