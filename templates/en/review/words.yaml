handoff:
  brief: What the work is for
report:
  brief: Purpose
again:
  task: This work was reviewed before. You see only what has changed since, as diffs, and only that is under review. Do not raise again a finding that is listed below, whether it stands or was ruled out.
  earlier: "Open each answer to an earlier finding with one word and a full stop, then give the evidence: `resolved` if the work now removes all of the fault, `withdrawn` if the finding was wrong, else `unresolved`. What the diffs do not touch is as it was. An unresolved BLOCK still blocks."
  conflict: Removed lines with `<<<<<<<` show a conflict with the base branch, and what stays is how the author resolved it. See that nothing of either side was lost by mistake.
