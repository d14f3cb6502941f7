name: Design record
scale: [missing, has gaps, enough to decide on, leaves no doubt]
criteria:
  problem:
    weight: 15
    ask: Are the need and its constraints stated so that a solution could fail them?
  alternatives:
    weight: 20
    ask: Is each serious option, doing nothing among them, given its best case?
  correctness:
    weight: 30
    ask: Does the design keep its guarantees under failure, load and concurrent use?
  consequences:
    weight: 20
    ask: Are the costs named, for those who will run it, call it and maintain it?
  rollout:
    weight: 15
    ask: Is there a way in from today's state, and a way back?
overall: [start again, rework and review again, adopt after small changes, adopt as written]
questions:
  - What is being decided, in your own words?
  - Which assumption, if false, would reverse the decision?
  - What will be hardest to undo a year from now?
