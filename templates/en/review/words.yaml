handoff:
  brief: What the work is for
report:
  brief: Purpose
