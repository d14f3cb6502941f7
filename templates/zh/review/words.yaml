handoff:
  brief: 材料的目的
report:
  brief: 目的
again:
  task: 这份材料此前评审过。你只会看到此后的改动（以 diff 显示），也只评审这些改动。下面列出的意见，无论仍然成立还是已被排除，都不要再提。
  earlier: "回答此前的意见时，先写一个词加句号，再给出依据：问题已完全消除写 `resolved`，意见本身有误写 `withdrawn`，否则写 `unresolved`。diff 没有涉及的内容保持原样。未解决的 BLOCK 仍然阻塞。"
