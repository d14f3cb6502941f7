builds_on: discussion

titles:
  agenda/draft: draft the agenda
  agenda/diverge: "first opinions on {item}"
  agenda/reorder: revise the agenda
  agenda/discuss: "discussion of {item}"
  agenda/vote: "vote on {item}"
  agenda/converge: "conclude {item}"
  agenda/wrapup: the executive summary

handoff: {brief: The topic, work: Documents}
phases: {draft: draft, diverge: diverge, reorder: revision, discuss: discuss, vote: vote, converge: converge, wrapup: summary}
report: {done: Every item has had its turn.}

roles:
  orchestrator: "Orchestrator: you run the discussion and record it. The opinions are the experts'."

prompts:
  silent: You have been silent for some rounds. Say what you make of the open points now.
  invited: One expert has had most of the floor, and sits this round out. Say what you have not said yet.

rules:
  dominates: "{} has had too large a share of the turns, and sits this round out."
  circles: "{} rounds brought nothing new, so the experts vote."
  voted_continue: The vote is to go on.
  voted_needs-data: The vote marks this item as needing data.
  voted_owner: "The vote gives this item to {}."
  out_of_rounds: "The item has had its {} rounds. What is open stays open."
  reordered: "Code put the items in order of dependency: {}."
  edited: "The person edited agenda.md: {}."
  edit_refused: "These edits to agenda.md were not taken, as the item has begun or was ticked by hand: {}. The edited file is in dialogue/replaced."
  edit_unread: agenda.md was changed, and is no longer the checklist. The edited file is in dialogue/replaced.

agenda:
  first: Should this agenda change?
  agenda: Agenda
  experts: The experts
  after: "after "
  now: now
  in_progress: in progress
  standing: Where each point stands, by code's count
  owner: "{} is about your point: `hold` with a new reason, or `concede` to withdraw it."
  objector: "In {} you object: `hold` with a new reason, or `concede` to accept the point."
  mediator: "You mediate {}: answer `mediate` with what would settle it. Raise a compromise as a new point that builds on the disputed one."
  action: action
  disagreement: open disagreement
  support: {consensus: consensus, disputed: disputed, unconfirmed: not agreed by all}
  phases: {opening: Opening, problem: Problem, design: Design, plan: Plan}
  priorities: {high: high, medium: medium, low: low}
  outcomes:
    {decided: decided, needs-data: needs data, owner: "given to {}", open: left open, waiting: not begun, current: in progress, dropped: dropped}
  counts: "Total: {total}. Done: {done}. In progress: {current}."
  how_to_edit: You may reword, move, remove and add items that have not begun. Your edits count once the present item is done.
  action_plan: Action plan
  proposed: Owners and dates are the orchestrator's proposals.
  action_columns: [Id, Action, Owner, Due, Priority, Item]
  executive_summary: Executive summary
  item_columns: [Id, Item, Phase, Outcome, Turns, "Time (min:s)"]
  disagreements: Open disagreements
  questions: Questions that no expert answered
  proposals: Proposed changes to the agenda
  absences: Absences
  how_it_went: How it went
  measure_columns: [Measure, Value, Target, Met]
  measures:
    items_done: Items done
    participation: Of those called, took part in the thinnest round
    built_on: Built on another's point
    minds_changed: Changed their mind
    consensus: Decisions with consensus
    labelled: Open disagreements labelled "needs data" or given to an owner
  still_open: Still open
  decided: What was decided

blanks:
  ITEM: one question to settle
  reorder.ITEM: a new item, if any
  After: ids of items that must be settled first, or none
  EXPERT: a short name, such as the role
  Expertise: what this expert knows
  Style: how this expert argues
  POINT: one proposal or finding, in one line
  discuss.POINT: a new point, only if it settles something
  Why: your reasoning
  Builds-on: the id of a point that this improves, or none
  ASK: a question, only if your view depends on it
  To: the expert's name
  ORDER: the ids of all items after ITEM-1, in order
  DROP: ids of items to drop, or none
  NOMINEE: an expert's name, if you vote for an owner
  DECISION: what was decided, in one line
  ACTION: what to do, in one line
  wrapup.ACTION: a further action, if one is missing
  Owner: one name
  Due: YYYY-MM-DD
  SUMMARY: what was settled, and what was not
  wrapup.SUMMARY: the executive summary

problems:
  ambiguous.cycle: "These items depend on each other: {excerpt}. Send {point} again, whole, with an After line that breaks the circle."
  ambiguous.after_unknown: "{point} comes after {excerpt}, which does not exist. Send it again, whole."
  ambiguous.after_later: "{point} depends on {excerpt}, which is in a later phase. Send it again, whole, with another Phase or After."
  unknown_point.item: "{part} names {excerpt}, which is no item. Send that line again."
  missing_part.nominee: "A vote for an owner needs NOMINEE: one of {excerpt}."
  missing_part.given: "The experts gave this item to {excerpt}. Add an action with that owner."
  missing_part.owner: "{point} needs one named owner. Send it again, whole."
  missing_part.due: "{point} needs a Due date as YYYY-MM-DD. Send it again, whole."
  missing_part.several_owners: "{point} has more than one owner. Send it again, whole, with the one who answers for it."
  missing_part.past_due: "{point} is due in the past: today is {excerpt}. Send it again, whole."
  no_reason.unchanged: "You accept {point}, and the agenda is unchanged. Raise the new ITEM, or send ORDER or DROP again; or else answer {point} again, naming the item that covers it, or rejecting it."

flags:
  agenda_unchanged: accepted, but no item was added, dropped or moved
  several_owners: has more than one owner
  past_due: its date was already past
  repeat: says again what was said before
