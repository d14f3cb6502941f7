"""The exact next step, in words and commands. There is always one."""

from sdp.model.kinds import EXPOSED, PASSAGE
from sdp.model.points import PERSON
from sdp.model.reply import NOT_AN_ATTEMPT
from sdp.model.state import Gate, State
from sdp.model.tasks import Ask, Handoff
from sdp.registry import get_flow
from sdp.system import shell_words
from sdp.views.evidence import proof_steps, test_steps
from sdp.views.reviewers import reviewers
from sdp.workspace import layout, own_files
from sdp.workspace.layout import short
from sdp.workspace.transaction import Transaction


def next_steps(txn: Transaction) -> list[str]:
    state = txn.state
    if state.outcome:
        return [_at_the_end(txn)]
    steps = [*test_steps(txn), *_steps(txn)] or ["Run the pending checks with `sdp run`."]
    return [*steps, *proof_steps(state)]


def _steps(txn: Transaction) -> list[str]:
    state = txn.state
    if state.open_gate:
        return gate_choices(txn, state.open_gate)
    steps = [line for ask in state.open_asks if ask.by == "person" for line in _for_person(txn, ask)]
    handoffs = state.open_handoffs
    if any(h.stem in state.options.get("recording", {}).get("handoffs", ()) for h in handoffs):
        return [*steps, "Play the next recorded reply with `sdp run`."]
    later = _later_shares(state)
    for handoff in (handoff for handoff in handoffs if handoff.id not in later):
        steps += _for_handoff(txn, handoff, several=len(handoffs) > 1)
    if later:
        steps.append(f"Shares that follow, each for a NEW chat: {len(later)}. `sdp status` names the next.")
    return [*steps, *_about_reviewers(state)]


def _about_reviewers(state: State) -> list[str]:
    """What can be done while one of several reviewers is awaited."""
    seats = reviewers(state)
    awaited = [t.ask for t in state.tasks if t.state == "open" and t.ask and "reviewer" in t.data]
    if not awaited or sum(one["state"] != "absent" for one in seats) < (awaited[-1].kind == "review") + 1:
        return []
    seat, steps = awaited[-1].seat, []
    if any(ask.kind == "rebut" and ask.by == "model" for ask in state.open_asks):
        steps.append(f"Do {seat} first if you can: its findings then go into the author's handoff.")
    return [*steps, f"To go on without a reviewer: `sdp skip {shell_words([seat])}`."]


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
    approve = f"sdp approve {gate.id}" + "".join(f" --pick {id}" for id in recorded or (picks or [])[:1])
    choices = []
    if state.to_waive and picks != []:
        waive = " ".join(f"--waive {point.id}" for point in state.to_waive)
        choices.append(f'Approve over what still blocks: `{approve} {waive} --note "why"`')
    elif picks != []:
        choices.append(
            f"See it all and approve: `{approve}`"
            + (" (the pick that was recorded)" if recorded else f" (of {', '.join(picks)})" if picks else "")
        )
    if not rule.why_not_again(state):
        choices.append(f'Send it back for another round: `sdp reject {gate.id} --note "what to change"`')
    if rule.can_check(state):
        choices.append(f"Have the edits checked, in one paste: `sdp reject {gate.id} --check-only`")
    if state.reviews and "ask" in txn.flow.signals:
        deadlocks = " ".join(point.id for point in state.blocking if point.was_disputed)
        ruling = f"Put the deadlock to a seat that has seen neither side: `sdp ask NAME {deadlocks}`"
        choices.append(ruling if deadlocks else "Get one more opinion: `sdp ask NAME`")
    if rule.extends:
        choices.append(f"Give it more rounds: `sdp reject {gate.id} --extend 5`")
    if earlier := txn.flow.before(state.stage):
        choices.append(f'Go back: `sdp reject {gate.id} --back-to {earlier[-1]} --note "why"`')
    return [*choices, f"Give it up: `sdp reject {gate.id} --abandon`"]


def chat(seat: str, label: str, *, new: bool) -> str:
    whose = seat if label == seat else f"{label} (the {seat})" if label else f"the {seat}'s model"
    return f"{'a NEW' if new else 'the SAME'} chat with {whose}"


def _at_the_end(txn: Transaction) -> str:
    state = txn.state
    report = short(txn.files.dir / (txn.flow.result if state.outcome == "done" else layout.REPORT))
    if has_work_to_apply(state):
        return "Copy the approved work to your own files with `sdp apply` (it keeps a backup)."
    return f"Nothing is left to do. The result is in {report}"


def has_work_to_apply(state: State) -> bool:
    if state.outcome != "done" or state.applied_version == state.version or not get_flow(state.flow).applies:
        return False
    return any(version.by != PERSON for version in state.versions)


def _for_handoff(txn: Transaction, handoff: Handoff, *, several: bool) -> list[str]:
    state, dir = txn.state, txn.files.dir
    if handoff.held:
        return [
            f"{handoff.id} is held back, as the work seems to hold a secret: {handoff.held}.",
            "Take it out and run `sdp add FILE`, or send it anyway with `sdp set allow_secrets on`.",
        ]
    conflicts = [problem.part for problem in handoff.problems if problem.code == "work_conflict"]
    if conflicts and not handoff.to_repair:
        return [own_files.conflict_advice(txn, name) for name in conflicts]
    copy = "sdp next --copy" + (f" --to {handoff.stem}" if several else "")
    save = f"{short(dir / layout.reply(handoff))}, then run `sdp status`."
    if handoff.has_chat_for_material:
        into = chat(handoff.seat, state.model_label(handoff.seat), new=False)
        path = short(dir / layout.material(handoff))
        return [f"It asked to see more: paste {path} into {into} (`{copy}`).", f"Save the answer as {save}"]
    if handoff.has_chat_to_repair:
        note, into = (
            short(dir / layout.repair(handoff)),
            chat(handoff.seat, state.model_label(handoff.seat), new=False),
        )
        steps = [f"Paste {note} into {into} (`{copy}`).", f"Save the answer as {save}"]
        if any(problem.code == "too_few_blocking" for problem in handoff.to_repair):
            steps.append("If there really are no more, take it as it is with `sdp set min_blocking 0`.")
        return steps
    into, first = (
        chat(handoff.seat, state.model_label(handoff.seat), new=True),
        short(dir / layout.part(handoff, 1)),
    )
    if several and (members := [task.member for task in state.tasks_of(handoff.id) if task.member]):
        into += f", for {', '.join(members)}"
    if share := state.share_number(handoff.id):
        into += ", for share {} of {}".format(*share)
    paste = f"Paste {first} into {into} (`{copy}`)."
    if handoff.parts > 1:
        paste = f"Paste the {handoff.parts} parts in order, from {first}, into {into} (`{copy}` leads you)."
    if handoff.figure_pages:
        last = " to the last part" if handoff.parts > 1 else ""
        paste += f" Attach its figures{last}: {short(dir / layout.figures(handoff.figures))}"
    if any(problem.code in NOT_AN_ATTEMPT for problem in handoff.problems):
        return [f"If you have no reply yet: {paste}", f"Save the model's reply to {handoff.id} as {save}"]
    return [paste, f"Save the reply as {save}"]


def _for_person(txn: Transaction, ask: Ask) -> list[str]:
    steps = []
    if (ask.needs_files and not txn.state.version_info(ask.version)) or ask.data.get("wanted"):
        steps.append(f"Bring {ask.data.get('wanted', 'the work')} with `sdp add PATH`.")
    elif ask.needs_files:
        names = ", ".join(ask.needs_files)
        steps.append(f"Put the fixes for {', '.join(ask.show)} into {names} (`sdp show ID` has the wording).")
        name = shell_words(ask.needs_files) if len(ask.needs_files) == 1 else "NAME"
        steps.append(f"Save it under the same name and run `sdp status`, or run `sdp add NEW --as {name}`.")
        steps.append("If it needs no change, `sdp add` it as it is.")
    for prefix in EXPOSED:
        if prefix.name in ask.least:
            steps.append(f'Name a {prefix.kind} in your work: `sdp answer {prefix.kind} "..."` (or `none`)')
    if ask.must_answer:
        steps += _answer_steps(txn, ask)
    return steps or [
        "Change your files as your note says, then run `sdp status`.",
        "To go on with no change, `sdp add` one of them.",
    ]


def _answer_steps(txn: Transaction, ask: Ask) -> list[str]:
    kind, by_kind = txn.flow.kind(ask.kind), dict[str, list[str]]()
    for id in ask.must_answer:
        by_kind.setdefault(txn.state.point(id).kind, []).append(id)
    then, why = (" and edit your files", ' "why"') if kind.takes_work else ("", "")
    steps = [f"Read each point (`sdp show {ask.must_answer[0]}`){then}. `sdp answer` goes through them."]
    for point_kind, ids in by_kind.items():
        words = [word for word in kind.statuses(point_kind) if not word.refused_as]
        commands = [f"`sdp answer {ids[0]} {word.word}{why}`" for word in words]
        how = " or ".join(commands) or f'`sdp answer {ids[0]} "your answer"`'
        if point_kind == PASSAGE.kind:
            steps.append(
                f"Read the review's other passages ({len(ids)}), which may be findings: `sdp report`"
            )
            steps.append(f"Answer each that is one, as in {commands[1]} (or disputed, accepted, rejected).")
            steps.append("Then say that the rest are not: `sdp answer passages none`")
        else:
            steps.append(f"Answer {', '.join(ids)}: {how}")
    return steps
