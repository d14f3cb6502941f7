"""Measures how good a review is: sdp's against a plain prompt's, on real regressions and planted flaws.

    python -m bench.review lay-out CASES --repos REPOS    each case as a repository with no later history
    python -m bench.review prompts RUN CASES --way plain --way agent --way sdp --half seen
    python -m bench.review step RUN                       again after each round of replies
    python -m bench.review judge RUN CASES --repos REPOS  again once the judges have replied
    python -m bench.review table RUN --half seen

`prompts`, `step` and `judge` print what waits, as lines of `PROMPT_FILE -> REPLY_FILE`. Give each prompt to
a fresh chat and save its reply, or let `--route` do both. Every prompt file stands alone: a later one
holds the chat so far.

`seats RUN CASES --way A --way B` seats the reviews of a judged run side by side, and has the joins judged.
`pressure` and `pressure-table`, in a run of their own, try the rebuttal and the check, or the red team.

To choose cases, list candidates with `find`, read each fix, and add the true ones to cases.yaml. Screen
them in a run of their own with the way `plain`, and let `split` keep the hardest and halve them.
A new way is a row of `WAYS` in ways.py. Only cases.yaml and scores/ are committed.
"""
