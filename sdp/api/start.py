"""Starting a project."""

import os
import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from sdp import clock
from sdp.api import jobs
from sdp.api.moves.own_points import own_point
from sdp.api.moves.reviewers import seated
from sdp.api.project import Project
from sdp.api.settings import read_settings
from sdp.messages import Message
from sdp.model.codec import text_digest
from sdp.model.errors import InputError
from sdp.model.events import Started
from sdp.model.kinds import EXPOSED_KINDS
from sdp.model.points import PERSON
from sdp.model.reply import Reply
from sdp.model.state import State
from sdp.model.work import Source, Work
from sdp.outbound.commit import commit
from sdp.outbound.handoffs import refuse_secrets
from sdp.registry import get_flow, get_service
from sdp.store.layout import LOG, STATE_FILE
from sdp.store.probe import is_project
from sdp.store.store import Loaded, Store
from sdp.system import repository_top
from sdp.work.compare.diff import sent_texts
from sdp.work.git.files import tracked_files
from sdp.work.names import from_root
from sdp.work.read.context import Context
from sdp.work.read.exposed import exposed_points
from sdp.workspace import layout, own_files, reference, services
from sdp.workspace.layout import WORKSPACE
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction

_HIDDEN = "# Keeps this sdp project out of git. Delete this file to track it.\n*\n"


class Plan(NamedTuple):
    """All that a new project is made from. Making one writes nothing."""

    name: str
    flow: str
    root: Path | None = None  # of the user's own files; with none, `files/` in the project
    work: Work | None = None
    dir: Path | None = None
    brief: str = ""
    stage: str = ""
    points: Sequence[tuple[str, str]] = ()  # kind and text
    constraints: Sequence[str] = ()
    settings: Mapping[str, object] = {}
    options: Mapping[str, Any] = {}
    reviews: Mapping[str, Reply] = {}  # imported, by seat
    reviewers: Sequence[str] = ()
    seed: Mapping[str, str] = {}  # texts to put into `files/`, where a demo plays at being the user
    seeded_work: Sequence[str] = ()  # those of them that are the work
    seeded_tests: Sequence[str] = ()  # the names of a demo's tests, which nobody has allowed to run
    documents: Sequence[Path] = ()  # further work, to be kept byte for byte
    context: Context | None = None
    tests: Sequence[str] = ()  # the user's own commands


def start(plan: Plan) -> Project:
    flow = get_flow(plan.flow)
    if plan.seeded_work:
        files = {name: plan.seed[name] for name in plan.seeded_work}
        sources = {name: Source(name, text_digest(text)) for name, text in files.items()}
        plan = plan._replace(work=Work(files, sources, [*files]))
    settings = {setting.name: setting.default for setting in flow.settings}
    configured = read_settings(flow, plan.settings)
    settings |= configured.changes
    if plan.reviewers:
        plan = plan._replace(options={**plan.options, "reviewers": seated(flow, plan.reviewers, settings)})
    stage = flow.stage(plan.stage).name if plan.stage else ""
    if not settings["allow_secrets"]:
        _refuse_secrets(plan)
    dir = _free_dir(plan)
    options = dict(plan.options)
    state = State(
        dir.name if plan.dir is None else plan.name, flow.name, clock.now(), options.pop("salt", "")
    )
    state.salt = state.salt or secrets.token_hex(4)
    state.settings, state.options, state.brief = settings, options, plan.brief.strip()
    state.constraints = [text.strip() for text in plan.constraints if text.strip()]
    state.rubric, state.tests = configured.rubric, [*plan.seeded_tests]
    root = plan.root or dir / layout.OWN_FILES
    state.root = from_root(dir, root)
    txn = Transaction(Store(dir), Loaded(state, {}))
    if _is_to_be_hidden(dir):
        txn.files.write(".gitignore", _HIDDEN)
    for name, text in plan.seed.items():
        txn.files.write(f"{layout.OWN_FILES}/{name}", text)
    documents: services.Documents | None = get_service(txn.flow, "documents")
    if plan.documents and documents:
        plan = plan._replace(work=documents.add(txn, plan.work or Work(), plan.documents)[0])
    if plan.context:
        state.context, state.context_paths = (
            reference.store_context(txn, plan.context.texts),
            plan.context.paths,
        )
    version = add_version(txn, plan.work, PERSON) if plan.work else None
    points = tuple(own_point(kind, text) for kind, text in _points(plan))
    txn.apply(Started(version, points, stage, plan.reviews))
    with txn.store.lock():
        if plan.dir is None and is_project(dir):  # another command took the name meanwhile
            return start(plan)
        own_files.remember(txn, root)
        if plan.tests:
            from sdp.proof.calls import by_safe_name, name_tests

            name_tests(txn, by_safe_name(plan.tests))
        commit(txn)
    if txn.state.pending_jobs:
        jobs.run_pending(txn.store)
    project = Project(dir)
    project._folder.store.just_stored = txn.store.just_stored
    return project


def _refuse_secrets(plan: Plan) -> None:
    work, context = plan.work or Work(), plan.context.texts.files if plan.context else {}
    beside = {
        Message("work.a_commit_message"): "\n".join(work.commits),
        Message("work.the_purpose"): plan.brief,
    }
    for what, texts in (
        (Message("work.the_work"), sent_texts(work) | beside),
        (Message("work.the_context"), context),
    ):
        refuse_secrets(texts, what, Message("work.start_with_secrets"))


def _points(plan: Plan) -> list[tuple[str, str]]:
    """The risks, questions and places to look. The work's own count only if all three kinds result."""
    given = [(kind, text) for kind, text in plan.points if text.strip()]
    both = given + (exposed_points(plan.work) if plan.work and not plan.reviews else [])
    return both if {kind for kind, _ in both} == set(EXPOSED_KINDS) else given


def _free_dir(plan: Plan) -> Path:
    if plan.dir is None:
        name = re.sub(r"[^\w.-]+", "-", plan.name).strip("-.")[:80] or plan.flow
        names = (name if n == 1 else f"{name}-{n}" for n in count(1))
        return next(dir for name in names if _is_free(dir := Path.cwd().resolve() / WORKSPACE / name))
    dir = plan.dir.expanduser().resolve()
    if is_project(dir):
        raise InputError.of("start.project_there", dir=dir, source=str(dir))
    ours = [STATE_FILE, LOG, layout.REPORT, layout.DIALOGUE, "work"]
    if plan.seed:
        ours.append(layout.OWN_FILES)
    for name in (*ours, *get_flow(plan.flow).writes):
        if os.path.lexists(dir / name) and not _is_free(dir):
            raise InputError.of("start.would_overwrite", source=str(dir / name))
    return dir


def _is_to_be_hidden(dir: Path) -> bool:
    """Whether the project lies in a repository's `workspace/`, in which the user tracks no project."""
    if dir.parent.name != WORKSPACE or os.path.lexists(dir / ".gitignore"):
        return False
    if not repository_top(dir.parent):
        return False
    with suppress(InputError):  # `workspace/` may not exist yet
        return not any(Path(path).name == STATE_FILE for path in tracked_files(dir.parent))
    return True


def _is_free(dir: Path) -> bool:
    """Whether the folder is new, empty, or holds only what a killed start left."""
    if not os.path.lexists(dir):
        return True
    ours = [dir / ".sdp", dir / LOG] if Store(dir).unfinished else [dir / ".sdp"]
    files = (path for path in dir.rglob("*") if not path.is_dir() or path.is_symlink())
    return dir.is_dir() and not is_project(dir) and all(any(map(f.is_relative_to, ours)) for f in files)
