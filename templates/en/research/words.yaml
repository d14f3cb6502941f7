titles:
  research/ideas: propose ideas
  research/red-team: red team
  research/defend: answer the red team
  research/novelty: assess novelty
  research/architecture: write the architecture
  research/experiment: design the experiment
  research/draft: draft the paper
  research/polish: polish the paper
  research/letter: reject your own paper
  research/panel-review: panel review
  research/cross-review: answer the other side
  research/decision: the panel's decision

subjects:
  architecture: "Under review is the architecture: can it test the chosen idea, and is there a simpler way?"
  experiment: "Under review is the experiment's design and its seven parts: could it show the claim false, and is it fair? There are no results yet."
  writing: "Under review is the paper. Hold every figure and claim to the person's results, which nobody may add to."
  panel: "Under review is the paper. The results are the person's, and nobody may add to them."

readers:
  strict: doubts every claim, proof and statistic.
  novelty: asks what is new, and what prior work it misses.
  outside: from another field; asks if it is clear, and why it matters.

blanks:
  IDEA: the claim
  red-team.IDEA: an idea dropped by mistake, if any
  red-team.why: the reason
  defend.why: the new form, or your evidence
  Assumes: what must be true
  Test: the cheapest test
  ideas.Why: why it was dropped
  experiment.Why: why it was dropped
  PRIOR: authors, year, title
  Same: what it shares with ours
  Different: where it differs
  Added: what ours adds
  ASSESSMENT: how you searched, and what is left that is new
  PAPERS-SCANNED: a whole number
  FLAW: a fatal flaw
  letter.Why: why it sinks the paper
  Remedy: what you changed
  panel-review.BLOCK: fault
  panel-review.SUGGEST: improvement
  panel-review.Quote: exact words
  panel-review.Why: why
  panel-review.Fix: fix
  cross-review.RESPONSE: which of your contested findings stand, and why
  SUMMARY: the case for your decision, in a few sentences

problems:
  missing_part.bolder: "{point} survives, so it needs a line `Bolder:` with a way to make it more ambitious. Send its answer again, whole."
  verdict_conflict.decision: "The decision cannot be accept while a finding must be fixed."

flags:
  upgraded: raised as a suggestion; the decision made it must-fix
  downgraded: raised as blocking; the decision made it nice-to-have

tables:
  ideas: Ideas
  novelty_claims: Novelty, as the model claims it
  archetype: Archetype
  scores: Scores
  both_found: What both sides found
  one_found: What one side found and the other accepts
  they_differ: Where the sides differ
  must_fix: Must fix
  nice_to_have: Nice to have
