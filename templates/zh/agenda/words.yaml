builds_on: discussion

titles:
  agenda/draft: 起草议程
  agenda/diverge: "对 {item} 的初步意见"
  agenda/reorder: 修订议程
  agenda/discuss: "讨论 {item}"
  agenda/vote: "就 {item} 投票"
  agenda/converge: "总结 {item}"
  agenda/wrapup: 执行摘要

handoff: {brief: 主题, work: 文档}
phases: {draft: 起草, diverge: 发散, reorder: 修订, discuss: 讨论, vote: 投票, converge: 收敛, wrapup: 摘要}
terms: {orchestrator: 主持人}
report: {done: 各项议题均已讨论完毕。}

roles:
  orchestrator: "主持人：你主持并记录讨论，观点由专家提出。"

prompts:
  silent: 你已经几轮没有发言。现在请说说你对未决各点的看法。
  invited: 有一位专家发言过多，本轮暂停发言。请说出你还没说的。

rules:
  dominates: "{} 的发言占比过高，本轮暂停发言。"
  circles: "连续 {} 轮没有新内容，专家开始投票。"
  voted_continue: 投票结果：继续讨论。
  voted_needs-data: 投票结果：本议题需要数据。
  voted_owner: "投票结果：本议题交给 {}。"
  out_of_rounds: "本议题已用完 {} 轮，未决的保持未决。"
  reordered: "程序按依赖关系排定了议题顺序：{}。"
  edited: "用户修改了 agenda.md：{}。"
  edit_refused: "以下议题已经开始或被手动勾选，对它们的修改未被采用：{}。修改过的文件保存在 dialogue/replaced。"
  edit_unread: agenda.md 被改得不再是议程清单。修改过的文件保存在 dialogue/replaced。

agenda:
  first: 这份议程需要调整吗？
  agenda: 议程
  experts: 专家
  after: "依赖 "
  now: 当前
  in_progress: 进行中
  standing: 程序统计的各点状态
  owner: "{} 针对的是你的论点：`hold` 并给出新理由，或 `concede` 撤回论点。"
  objector: "在 {} 中你是反对方：`hold` 并给出新理由，或 `concede` 接受该论点。"
  mediator: "{} 由你调解：回答 `mediate`，说明怎样才能解决。折中方案请作为新论点提出，并在 Builds-on 写上有争议的论点。"
  action: 行动
  disagreement: 未决分歧
  support: {consensus: 共识, disputed: 有争议, unconfirmed: 未获全体同意}
  phases: {opening: 开场, problem: 问题, design: 设计, plan: 计划}
  priorities: {high: 高, medium: 中, low: 低}
  outcomes:
    {decided: 已决定, needs-data: 需要数据, owner: "交给 {}", open: 未决, waiting: 未开始, current: 进行中, dropped: 已删除}
  counts: "总数：{total}。已完成：{done}。进行中：{current}。"
  how_to_edit: 尚未开始的议题可以改写、移动、删除，也可以新增。当前议题结束后修改生效。
  action_plan: 行动计划
  proposed: 负责人和日期是主持人的建议。
  action_columns: [编号, 行动, 负责人, 截止日期, 优先级, 议题]
  executive_summary: 执行摘要
  item_columns: [编号, 议题, 阶段, 结果, 发言次数, "用时（分:秒）"]
  disagreements: 未决分歧
  questions: 没有专家回答的问题
  proposals: 对议程的调整建议
  absences: 缺席
  how_it_went: 讨论质量
  measure_columns: [指标, 数值, 目标, 达标]
  measures:
    items_done: 已完成的议题
    participation: 参与率最低的一轮（按被点名者计）
    built_on: 在他人论点上延伸
    minds_changed: 改变看法
    consensus: 达成共识的决定
    labelled: 已标为“需要数据”或指定负责人的未决分歧
  still_open: 仍未解决
  decided: 各项决定

blanks:
  ITEM: 一个要解决的问题
  reorder.ITEM: 新议题，如果有
  After: 必须先解决的议题编号，没有则写 无
  EXPERT: 简短的名字，例如角色名
  Expertise: 这位专家懂什么
  Style: 这位专家如何论证
  POINT: 用一行写出一个建议或发现
  discuss.POINT: 新论点，仅当它能解决问题时
  Why: 你的推理
  Builds-on: 所改进的论点编号，没有则写 无
  ASK: 一个问题，仅当你的看法取决于它时
  To: 专家的名字
  ORDER: ITEM-1 之后全部议题的编号，按顺序
  DROP: 要删除的议题编号，没有则写 无
  NOMINEE: 如果投 owner，写一位专家的名字
  DECISION: 用一行写出决定
  ACTION: 用一行写出要做的事
  wrapup.ACTION: 还缺少的行动，如果有
  Owner: 一个名字
  Due: YYYY-MM-DD
  SUMMARY: 解决了什么，没解决什么
  wrapup.SUMMARY: 执行摘要

problems:
  ambiguous.cycle: "这些议题互相依赖：{excerpt}。请完整重发 {point}，修改 After 行以解开循环。"
  ambiguous.after_unknown: "{point} 依赖的 {excerpt} 不存在。请完整重发这一条。"
  ambiguous.after_later: "{point} 依赖的 {excerpt} 属于更晚的阶段。请修改 Phase 或 After，完整重发这一条。"
  unknown_point.item: "{part} 中的 {excerpt} 不是议题。请重发这一行。"
  missing_part.nominee: "投 owner 必须写 NOMINEE，从以下人选中选一位：{excerpt}。"
  missing_part.given: "专家把本议题交给了 {excerpt}。请增加一条由其负责的行动。"
  missing_part.owner: "{point} 需要一位具名的负责人。请完整重发这一条。"
  missing_part.due: "{point} 的 Due 必须是 YYYY-MM-DD 格式的日期。请完整重发这一条。"
  missing_part.several_owners: "{point} 的负责人不止一位。请只写一位负责人，完整重发这一条。"
  missing_part.past_due: "{point} 的截止日期已过，今天是 {excerpt}。请完整重发这一条。"
  no_reason.unchanged: "你接受了 {point}，但议程没有变化。请提出新的 ITEM，或重发 ORDER 或 DROP；否则请重新回答 {point}，指出涵盖它的议题，或拒绝它。"

flags:
  agenda_unchanged: 已接受，但没有增加、删除或移动任何议题
  several_owners: 负责人不止一位
  past_due: 截止日期在提出时已过
  repeat: 重复了之前说过的内容
