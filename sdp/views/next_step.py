"""The exact next step, with the actions that are open. There is always one."""

from sdp.engine import signals
from sdp.messages import Message, joined
from sdp.model.kinds import EXPOSED, PASSAGE
from sdp.model.points import PERSON
from sdp.model.reply import NOT_AN_ATTEMPT
from sdp.model.state import Gate, State
from sdp.model.tasks import Ask, Handoff
from sdp.registry import get_flow
from sdp.system import shell_words
from sdp.views import recording
from sdp.views.reviewers import reviewers
from sdp.workspace import layout, own_files
from sdp.workspace.layout import short
from sdp.workspace.transaction import Transaction


def next_steps(txn: Transaction) -> list[str]:
    state = txn.state
    if state.outcome:
        return [_at_the_end(txn)]
    tests, proofs = list[str](), list[str]()
    if state.may_run_code:
        from sdp.views import evidence

        tests, proofs = evidence.test_steps(txn), evidence.proof_steps(state)
    return [*([*tests, *_steps(txn)] or [Message("step.run_checks")]), *proofs]


def _steps(txn: Transaction) -> list[str]:
    state = txn.state
    if state.open_gate:
        return gate_choices(txn, state.open_gate)
    steps = [line for ask in state.open_asks if ask.by == "person" for line in _for_person(txn, ask)]
    handoffs = state.open_handoffs
    if "recording" in state.options and recording.goes_on(txn):
        return [*steps, Message("step.play")]
    later = _later_shares(state)
    for handoff in (handoff for handoff in handoffs if handoff.id not in later):
        steps += _for_handoff(txn, handoff, several=len(handoffs) > 1)
    if later:
        steps.append(Message("step.later_shares", count=len(later)))
    if handoffs and "recording" in state.options:
        steps.append(Message("step.past_recording"))
    return [*steps, *_about_reviewers(state)]


def _about_reviewers(state: State) -> list[str]:
    """What can be done while one of several reviewers is awaited."""
    awaited = [t.ask for t in state.tasks if t.state == "open" and t.ask and "reviewer" in t.data]
    if not awaited:
        return []
    if sum(one["state"] != "absent" for one in reviewers(state)) < (awaited[-1].kind == "review") + 1:
        return []
    seat, steps = awaited[-1].seat, list[str]()
    if any(ask.kind == "rebut" and ask.by == "model" for ask in state.open_asks):
        steps.append(Message("step.reviewer_first", seat=seat))
    return [*steps, Message("step.skip_reviewer", seat=seat, typed=shell_words([seat]))]


def _later_shares(state: State) -> list[str]:
    """The handoffs of shares that nobody has begun, beyond each reviewer's first open one."""
    later, begun = [], set()
    for task in state.tasks:
        if task.share and task.state == "open" and (handoff := state.handoff(task.handoff)):
            if task.share.of in begun and not (handoff.attempts or handoff.served or handoff.held):
                later.append(handoff.id)
            begun.add(task.share.of)
    return later


def gate_choices(txn: Transaction, gate: Gate) -> list[str]:
    state, rule = txn.state, txn.flow.gate(gate.id)
    picks = rule.picks(state) if rule.picks else None
    recorded = [id for id in state.options.get("recording", {}).get("picks", ()) if id in (picks or ())]
    pick = "".join(f" --pick {id}" for id in recorded or (picks or [])[:1])
    choices: list[str] = []

    def offer(code: str, **facts: str) -> None:
        choices.append(Message(code, gate=gate.id, pick=pick, **facts))

    if state.to_waive and picks != []:
        offer("choice.waive", waive=" ".join(f"--waive {point.id}" for point in state.to_waive))
    elif picks:
        offer("choice.approve_recorded" if recorded else "choice.pick", picks=", ".join(picks))
    elif picks is None:
        offer("choice.approve")
    if not rule.why_not_again(state):
        offer("choice.send_back")
    if rule.can_check(state):
        offer("choice.check_only")
    if state.reviews and signals.Ask in txn.flow.signals:
        deadlocks = " ".join(point.id for point in state.blocking if point.was_disputed)
        offer("choice.ruling" if deadlocks else "choice.opinion", points=deadlocks)
    if rule.extends:
        offer("choice.extend")
    if earlier := txn.flow.before(state.stage):
        offer("choice.back_to", stage=earlier[-1])
    offer("choice.abandon")
    return choices


def chat(seat: str, label: str, *, new: bool) -> str:
    whose = Message("step.labelled_model" if label else "step.model", seat=seat, label=label)
    return Message("step.new_chat" if new else "step.same_chat", whose=seat if label == seat else whose)


def _at_the_end(txn: Transaction) -> str:
    state = txn.state
    report = short(txn.files.dir / (txn.flow.result if state.outcome == "done" else layout.REPORT))
    if has_work_to_apply(state):
        return Message("step.apply")
    if state.outcome == "done" and any(decision.commits for decision in state.decisions):
        from sdp.workspace import branch  # only a diff needs git

        if branch.not_covered(txn):
            return Message("step.again")
        if (commits := branch.reviewed_commits(txn)) and commits.uncommitted:
            return Message("step.commit", path=report)
    if state.applied and state.work and (files := {edit.file: None for edit in state.work.untracked}):
        return Message("step.by_hand", files=", ".join(files), path=report)
    return Message("step.done", path=report)


def has_work_to_apply(state: State) -> bool:
    if state.outcome != "done" or state.applied_version == state.version or not get_flow(state.flow).applies:
        return False
    return any(version.by != PERSON for version in state.versions)


def _for_handoff(txn: Transaction, handoff: Handoff, *, several: bool) -> list[str]:
    state, dir = txn.state, txn.files.dir
    if handoff.held:
        return [Message("step.held", handoff=handoff.id, found=handoff.held), Message("step.release")]
    conflicts = [problem.part for problem in handoff.problems if problem.code == "work_conflict"]
    if conflicts and not handoff.to_repair:
        return [own_files.conflict_advice(txn, name) for name in conflicts]
    to = f" --to {handoff.stem}" if several else ""
    reply = short(dir / layout.reply(handoff))
    goes_on = handoff.has_chat_for_material or handoff.has_chat_to_repair
    into = chat(handoff.seat, state.model_label(handoff.seat), new=not goes_on)
    if goes_on:
        asked = handoff.has_chat_for_material
        path = short(dir / (layout.material if asked else layout.repair)(handoff))
        paste = Message("step.paste_material" if asked else "step.paste_repair", path=path, into=into, to=to)
        steps: list[str] = [paste, Message("step.save_answer", path=reply)]
        if not asked and any(problem.code == "too_few_blocking" for problem in handoff.to_repair):
            steps.append(Message("step.no_more_blocking"))
        return steps
    if several and (members := [task.member for task in state.tasks_of(handoff.id) if task.member]):
        into = Message("step.for_members", into=into, members=", ".join(members))
    if share := state.share_number(handoff.id):
        into = Message("step.for_share", into=into, share=share[0], count=share[1])
    whole, first = handoff.parts == 1, short(dir / layout.part(handoff, 1))
    pastes = [
        Message(
            "step.paste" if whole else "step.paste_parts", path=first, into=into, to=to, count=handoff.parts
        )
    ]
    if handoff.figure_pages:
        figures = short(dir / layout.figures(handoff.figures))
        pastes.append(Message("step.attach" if whole else "step.attach_last", path=figures))
    if any(problem.code in NOT_AN_ATTEMPT for problem in handoff.problems):
        save = Message("step.save_own_reply", handoff=handoff.id, path=reply)
        return [Message("step.if_no_reply", paste=joined(pastes)), save]
    return [joined(pastes), Message("step.save_reply", path=reply), *_own_fixes(state, handoff)]


def _own_fixes(state: State, handoff: Handoff) -> list[str]:
    """A way round the author's paste, once the person has changed the file of each finding in it."""
    if handoff.kind != "rebut" or not (work := state.work) or work.by != PERSON:
        return []
    ids = [id for task in state.tasks_of(handoff.id) if task.ask for id in task.ask.must_answer]
    points = [state.point(id) for id in ids]
    blocking = [point.id for point in points if point.blocks]
    if blocking and all(point.version < work.number and point.file in work.changed for point in points):
        return [Message("step.own_fix", points=", ".join(ids), point=blocking[0])]
    return []


def _for_person(txn: Transaction, ask: Ask) -> list[str]:
    steps: list[str] = []
    if (ask.needs_files and not txn.state.version_info(ask.version)) or ask.data.get("wanted"):
        steps.append(
            Message("step.bring", what=ask.data["wanted"])
            if "wanted" in ask.data
            else Message("step.bring_work")
        )
    elif ask.needs_files:
        name = shell_words(ask.needs_files) if len(ask.needs_files) == 1 else "NAME"
        steps.append(Message("step.put_fixes", points=", ".join(ask.show), names=", ".join(ask.needs_files)))
        steps += [Message("step.save_fixed", typed=name), Message("step.add_unchanged")]
    for prefix in EXPOSED:
        if prefix.name in ask.least:
            steps.append(Message("step.expose", kind=prefix.kind))
    if ask.must_answer:
        steps += _answer_steps(txn, ask)
    return steps or [Message("step.follow_note"), Message("step.no_change")]


def _answer_steps(txn: Transaction, ask: Ask) -> list[str]:
    kind, by_kind = txn.flow.kind(ask.kind), dict[str, list[str]]()
    for id in ask.must_answer:
        by_kind.setdefault(txn.state.point(id).kind, []).append(id)
    read = "step.read_and_edit" if kind.takes_work else "step.read_points"
    steps: list[str] = [Message(read, point=ask.must_answer[0])]
    for point_kind, ids in by_kind.items():
        code = "step.answer_why" if kind.takes_work else "step.answer_word"
        words = [word.word for word in kind.statuses(point_kind) if not word.refused_as]
        ways = [Message(code, point=ids[0], word=word) for word in words]
        if point_kind == PASSAGE.kind:
            steps.append(Message("step.read_passages", count=len(ids)))
            steps += [Message("step.answer_passage", how=ways[1]), Message("step.no_more_passages")]
        else:
            how = " or ".join(ways) or Message("step.answer_freely", point=ids[0])
            steps.append(Message("step.answer", points=", ".join(ids), point=ids[0], how=how))
    return steps
