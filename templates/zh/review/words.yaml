handoff:
  brief: 材料的目的
report:
  brief: 目的
