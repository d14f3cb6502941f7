"""Submits a route's reply to the project, or saves it in a file if it cannot be submitted."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sdp.api import internal
from sdp.api.project import Project
from sdp.messages import Message
from sdp.model.errors import IllegalMove, SdpError
from sdp.model.tasks import BY_ROUTE
from sdp.views.results.status import Taken
from sdp.watch.job import Job, speaker
from sdp.watch.leases import Leases
from sdp.workspace.layout import short


class Submitter:
    def __init__(self, project: Project, leases: Leases, say: Callable[[str], None]) -> None:
        self.project, self.leases, self.say = project, leases, say
        self._stuck: set[Path] = set()

    def finish(self, job: Job) -> Taken | None:
        id, partial = job.handoff["id"], job.question.longest
        if job.reply:
            return self._submit(id, job.reply.encode("utf-8", "replace"))
        if partial.strip():
            path = self.leases.set_aside(id, "partial", partial.encode("utf-8", "replace"))
            self.say(Message("loop.not_whole", handoff=speaker(job.handoff), path=short(path)))
        return None

    def recover(self, id: str) -> Taken | None:
        """Submits the reply that a killed loop saved for this handoff, if there is one."""
        try:
            data = self.leases.reply_path(id).read_bytes()
        except FileNotFoundError:
            return None
        return self._submit(id, data)

    def log(self, job: Job) -> None:
        spent = job.question.spent
        facts: dict[str, str | int | bool] = {"seat": job.handoff["seat"], "route": job.named.label}
        facts |= {"requests": spent.requests, "tokens_in": spent.tokens_in, "tokens_out": spent.tokens_out}
        facts |= {"approximate": spent.estimated, "failed": not job.reply}
        if spent.requests:
            with suppress(SdpError):  # the next look at the project says what is wrong with it
                internal.record_use(self.project, job.handoff["id"], facts)

    def _submit(self, id: str, data: bytes) -> Taken | None:
        saved, taken = self.leases.reply_path(id), None
        try:
            taken = self.project.submit(data, to=id, via=BY_ROUTE)
        except IllegalMove:
            path = self.leases.set_aside(id, "late", data)
            self.say(Message("loop.too_late", id=id, path=short(path)))
        except SdpError:
            self._say_where(saved)
            raise
        saved.unlink(missing_ok=True)
        return taken

    def _say_where(self, saved: Path) -> None:
        if saved.exists() and saved not in self._stuck:
            self._stuck.add(saved)
            self.say(Message("loop.reply_is_safe", saved=short(saved)))
