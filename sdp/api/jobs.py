"""Running a flow's slow work. A job runs outside the lock, and its result comes back as a logged event."""

from collections.abc import Callable, Mapping
from typing import Protocol, cast

from sdp.model.errors import SdpError
from sdp.model.events import Checked
from sdp.model.reply import Reply
from sdp.model.tasks import Task
from sdp.outbound.commit import writing
from sdp.registry import get_service
from sdp.store.store import Store
from sdp.workspace.transaction import Transaction


class Jobs(Protocol):
    """A flow's `services/jobs.py`."""

    JOBS: Mapping[str, Callable[[Transaction, Task], Reply]]  # by the kind of a task that is `by="code"`


def run_pending(store: Store) -> None:
    while tasks := (view := Transaction(store, store.read())).state.pending_jobs:
        task, jobs = tasks[0], cast(Jobs, get_service(view.flow, "jobs")).JOBS
        try:
            result = jobs[task.ask.kind if task.ask else ""](view, task)
        except (SdpError, OSError):
            if task in store.read().state.pending_jobs:
                raise
            continue  # another run finished it, and may have archived the files that this one read
        with writing(store) as txn:
            if task in txn.state.pending_jobs:  # else another process was quicker, or the work has changed
                for name, data in view.files.written.items():
                    txn.files.write(name, data)
                txn.apply(Checked(task.id, result))
