titles:
  delivery/kickoff: plan the project
  delivery/topic: research
  delivery/synthesis: join the research
  delivery/framework: write the framework
  delivery/execute: write the deliverable
  delivery/mend: mend what code found
  delivery/audit: audit
  delivery/fix-plan: plan the P0 fixes
  delivery/rebut: answer the audit
  delivery/check: check the fixes
  delivery/lessons: write the lessons

seats: {orchestrator: orchestrator, researcher: researcher, executor: executor, scan: code}

sections:
  goal: Goal
  state: Current state
  basis: Basis
  inputs: Inputs
  outputs: Outputs
  steps: Steps
  constraints: Constraints
  acceptance: Acceptance

task:
  agent: "An agent with the project's folder may take this task: write `working` into `{status}`, and save the reply as `{reply}`. If you cannot go on, write `input-required` or `failed` there, and why."
  phase: "Phase: {}. Gates passed: {}."
  none: none
  failed: "An earlier try at this task failed:"
  note: "The person, at gate {}: "
  decided: "Decided: "
  ruled_out: "Ruled out (reopen only with new evidence): "
  lesson: "Lesson of an earlier project: "
  no_basis: Nothing is settled yet.
  one_reply: One reply, in the form at the end.
  whole: "`{}`, whole, inside the reply."
  edited: "Your edits of `{}`, inside the reply."
  document: "`{name}`: make the real file, and save it as `outbox/{name}` before the reply. In a chat, offer it as a download for the person to save there."
  document_again: "`{name}`, if you change it: start from `work/v{version}/{name}`, leave that copy as it is, and save the new file as `outbox/{name}` before the reply. If you cannot make files, give the new wording in your answers, for the person to put in."
  invent_nothing: Invent no facts, figures or sources. Say what is an assumption.
  confidential: The deliverable goes to the client. Name no other client and no internal project, in notes, comments and file properties either, and promise no result.

facts:
  DIRECTION: Direction
  FILE: File to deliver
  SECTION: Promised section
  ACCEPTANCE: The deliverable is good when
  SCAN: Faults that code sent back
  FINDING: The audit found

goals:
  kickoff: A plan for making the report or deck that the brief asks for.
  topic: Research that the report or deck can rest on.
  synthesis: One account of the research, on which the framework is built.
  framework: An outline from which another agent can write the deliverable without asking.
  execute: The deliverable, ready for an audit.
  mend: A deliverable that passes the checks which code makes.
  audit: Every fault within this round's focus, found before the client finds it.
  fix-plan: A plan for each P0 finding, which a person must approve before anything changes.
  rebut: A deliverable in which each finding is mended or answered.
  check: To know whether the fixes are real.
  lessons: What a later project should do differently.

acceptance:
  kickoff: Code checks that every topic can start and each milestone has its phase; then a person decides.
  topic: Code checks that each topic has its file and one point of each kind.
  synthesis: Code checks that each point is answered; then a person decides.
  framework: Code checks that each point is answered; then a person decides.
  execute: Code scans every file for forbidden terms, and looks for each promised section and for placeholders.
  mend: Code checks the new version again.
  audit: Code checks that each point is answered and each BLOCK has a priority.
  fix-plan: Code checks that each finding has its plan; then a person decides.
  rebut: Code checks that each finding is answered and that a fix changed the work, and scans it again.
  check: Code checks that each finding is judged; then a person looks.
  lessons: Code keeps a lesson that holds a forbidden name out of MEMORY.md.

blanks:
  DIRECTION: the reader, the decision to be made, and the tone
  TOPIC: a question to research
  Needs: none, or the ids of topics that must be done first
  MILESTONE: a result that a person can check
  DECISION: a choice that you made, if any
  kickoff.Why: your reason
  synthesis.Why: your reason
  framework.Why: your reason
  execute.Why: your reason
  FILES: file names, parted by |
  SECTIONS: exact section titles, parted by |
  ACCEPTANCE: what must be true of the result
  fix-plan.answer: what you will change and what else it touches, or why the finding is wrong
  audit-check.BLOCK: a new fault, if any
  audit-check.SUGGEST: a new improvement, if any
  LESSON: one lesson, in a sentence

problems:
  missing_part.outbox: "`outbox/{part}` is missing. Save the real file there, or offer it as a download for the person. Your reply is then taken as it is, so do not send it again."
  missing_part.document: "`outbox/{part}` does not open: {excerpt}. Save it again. Your reply is then taken as it is, so do not send it again."
  unchanged_work: "{point} is called fixed, but the work is unchanged. Send the edit, or dispute it. A docx, pptx, xlsx or PDF is changed by saving the new file into `outbox/`, after which your reply is taken as it is."
  bad_edit.not_asked: "This task may not write or remove {part}. Send that text again for a file under Outputs."
  ambiguous.files: "FILES must list new, plain file names, parted by |, that end in .md, .txt, .html, .csv, .docx, .pptx, .xlsx or .pdf. This does not: \"{excerpt}\"."

scan:
  term: "{file} holds the forbidden term “{term}”"
  unreadable: "{file} could not be scanned in full"
  missing: "{file} was promised, and is missing"
  missing_section: A promised section is missing
  placeholder: "{file} still holds a placeholder"
  empty: "{file} is empty"
  gone: resolved. The check no longer finds it.
  still: "unresolved. The check still finds:"
  more: and {} more

report:
  internal: "**This report is not for the client.** Nothing scans it, and it can name a forbidden term."

flags:
  plan_approved: a person approved the plan for its fix
  promoted: raised as a suggestion, but marked P0 or P1
  holds_term: holds a forbidden name, and is not in MEMORY.md

tables:
  seats: Who takes which seat
  forbidden_terms: Forbidden terms
  promised: Promised to the client
  priorities: Priorities
  deliverable: Your yes freezes these files for the client, and no other

board:
  title: Tasks
  lead: sdp writes this file. Take a task that is `submitted` and names its handoff; the handoff says what to do. The others start once what they depend on is completed.
  head: [task, seat, status, depends_on, handoff]
  outbox: Agents leave documents and the state of their task in this folder.

records:
  only_a_copy: This is a copy, which sdp does not read. To change it, edit {} in the newest folder of work/, and give that to `sdp add`.
  taken_back: The reply that brought {} was taken back.
  framework_title: From the framework to the execution
  framework_lead: The executor gets all of this in a handoff in `dialogue/`, with the form of the reply.
  framework_waits: The framework waits for a person's yes.
  framework_approved: A person has approved the framework.
  framework_inputs: The outline below, `research-synthesis.md`, and the files that the person brought.
  framework_checks: It passes the forbidden-terms scan and the structure check.
  phases_title: Phases
  now: The project is now in phase `{}`.
  delivered: The project is done. What was approved is in `snapshot/`.
  open_milestones: Open milestones
  unrecorded: Decisions with no recorded reason
  record_it: '(`sdp answer {} "why"`)'
  none: None.
  phase: Phase `{}`
  replies: "Replies: {count}, in `{folder}`"
  files: Written
  decisions_title: Decision log
  at_gates: At the gates
  by_seats: By the seats
  turned_down: Turned down
  no_reason: No reason was recorded.
  back_to: Back to phase `{}`
  stop_plan: Audit round {}, on the plan for a P0 fix
  stop_fix: Audit round {}, on its outcome
  stop_final: Audit round {}, on the whole audit
  memory_title: Lessons
  memory_lead: A model wrote these. A later project carries them only with `sdp init --lessons FILE`; read them first, since one client's lessons are not another's.
  withheld: "Left out for holding a forbidden name: {}."
