"""Slow work for code. A task that is `by="code"` is done by `run(txn, task)` in the module of its kind.

A job runs outside the lock, on a view of the project, and its result comes back as a logged event.
"""

from importlib import import_module

from sdp.model.state import State
from sdp.model.tasks import Task
from sdp.project.transaction import Transaction, writing
from sdp.store.store import Store


def pending(state: State) -> list[Task]:
    return [task for task in state.tasks if task.state == "open" and task.ask and task.ask.by == "code"]


def run_pending(store: Store) -> None:
    from sdp.model.events import Checked

    while tasks := pending((view := Transaction(store, store.read())).state):
        task = tasks[0]
        kind = view.flow.kind(task.ask.kind if task.ask else "")
        result = import_module(f"{__name__}.{kind.name}").run(view, task)
        with writing(store) as txn:
            if task in pending(txn.state):  # else another process was quicker, or the work has changed
                for name, data in view.files.written.items():
                    txn.files.write(name, data)
                txn.apply(Checked(task.id, result))
