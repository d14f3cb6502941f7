titles:
  delivery/kickoff: 制定项目计划
  delivery/topic: 调研
  delivery/synthesis: 汇总调研
  delivery/framework: 撰写框架
  delivery/execute: 撰写交付物
  delivery/mend: 修正程序查出的问题
  delivery/audit: 审核
  delivery/fix-plan: 制定 P0 修改方案
  delivery/rebut: 回应审核
  delivery/check: 复核修改
  delivery/lessons: 总结经验

seats: {orchestrator: 协调人, researcher: 调研员, executor: 执行人, scan: 程序}

sections:
  goal: 目标
  state: 当前状态
  basis: 依据
  inputs: 输入
  outputs: 输出
  steps: 步骤
  constraints: 约束
  acceptance: 验收

task:
  agent: "能读写项目文件夹的智能体也可以领取本任务：在 `{status}` 中写入 `working`，把回复保存为 `{reply}`。无法继续时，在其中写 `input-required` 或 `failed`，并说明原因。"
  phase: "阶段：{}。已通过的关卡：{}。"
  none: 无
  failed: "本任务此前有一次尝试失败："
  note: "用户在关卡 {} 的意见："
  decided: "已决定："
  ruled_out: "已排除（没有新证据不要重提）："
  lesson: "以往项目的经验："
  no_basis: 目前还没有确定的事项。
  one_reply: 一份回复，格式见文末。
  whole: "`{}` 的全文，写在回复里。"
  edited: "对 `{}` 的修改，写在回复里。"
  document: "`{name}`：生成真正的文件，先保存为 `outbox/{name}`，再保存回复。如果是在对话中，请提供下载，由用户存到该处。"
  document_again: "`{name}`（如有改动）：以 `work/v{version}/{name}` 为底稿，不要改动底稿本身；先把新文件保存为 `outbox/{name}`，再保存回复。如果无法生成文件，请在回应中写出新的措辞，由用户改进去。"
  invent_nothing: 不要编造事实、数据或来源；属于假设的要注明。
  confidential: 交付物会交给客户。不得提及其他客户或内部项目，备注、批注和文件属性中也不行；不得承诺结果。

facts:
  DIRECTION: 方向
  FILE: 交付文件
  SECTION: 承诺的章节
  ACCEPTANCE: 验收标准
  SCAN: 程序退回的问题数
  FINDING: 审核发现

goals:
  kickoff: 为任务说明所要的报告或演示文稿制定计划。
  topic: 做出报告或演示文稿可以依靠的调研。
  synthesis: 把调研汇成一份材料，作为框架的基础。
  framework: 写出大纲，让另一个智能体无需追问就能写出交付物。
  execute: 写出可以送审的交付物。
  mend: 让交付物通过程序的检查。
  audit: 赶在客户之前，找出本轮重点范围内的全部问题。
  fix-plan: 为每条 P0 意见提出方案；用户批准之前不做任何改动。
  rebut: 逐条修正或回应对交付物的意见。
  check: 确认修改是否属实。
  lessons: 总结以后的项目应当改进之处。

acceptance:
  kickoff: 程序检查每个课题都能开始、每个里程碑都有阶段，然后由用户决定。
  topic: 程序检查每个课题都有文件，且三类点各有一条。
  synthesis: 程序检查每一点都有回答，然后由用户决定。
  framework: 程序检查每一点都有回答，然后由用户决定。
  execute: 程序会扫描每个文件中的禁用词，并查找承诺的章节和占位符。
  mend: 程序会重新检查新版本。
  audit: 程序检查每一点都有回答、每条 BLOCK 都有优先级。
  fix-plan: 程序检查每条意见都有方案，然后由用户决定。
  rebut: 程序检查每条意见都有回应、修复确实改动了材料，并重新扫描。
  check: 程序检查每条意见都有结论，然后由用户查看。
  lessons: 含有禁用名称的经验不会写入 MEMORY.md。

blanks:
  DIRECTION: 读者、要做的决定和语气
  TOPIC: 一个要调研的问题
  Needs: 无，或必须先完成的课题编号
  MILESTONE: 一项可由人核对的成果
  DECISION: 你做出的取舍，如有
  kickoff.Why: 你的理由
  synthesis.Why: 你的理由
  framework.Why: 你的理由
  execute.Why: 你的理由
  FILES: 文件名，用 | 分隔
  SECTIONS: 确切的章节标题，用 | 分隔
  ACCEPTANCE: 成品必须满足的条件
  fix-plan.answer: 打算改什么、牵涉哪些地方，或该意见为何不成立
  audit-check.BLOCK: 新问题，如有
  audit-check.SUGGEST: 新建议，如有
  LESSON: 一句话写一条经验

problems:
  missing_part.outbox: "缺少 `outbox/{part}`。请把真正的文件存到该处，或提供下载由用户保存。之后你的回复会按原样采用，不必重发。"
  missing_part.document: "`outbox/{part}` 打不开：{excerpt}。请重新保存。之后你的回复会按原样采用，不必重发。"
  unchanged_work: "{point} 写的是 fixed，但材料没有变化。请发送修改，或提出异议。docx、pptx、xlsx 和 PDF 要把新文件存入 `outbox/`，之后你的回复会按原样采用。"
  bad_edit.not_asked: "本任务不能写入或删除 {part}。请针对“输出”中列出的文件重发这些内容。"
  ambiguous.files: "FILES 须列出新的普通文件名，用 | 分隔，扩展名为 .md、.txt、.html、.csv、.docx、.pptx、.xlsx 或 .pdf。这一项不符合：“{excerpt}”。"

scan:
  term: "{file} 含有禁用词“{term}”"
  unreadable: "{file} 无法完整扫描"
  missing: "承诺的 {file} 不存在"
  missing_section: 缺少承诺的章节
  placeholder: "{file} 中还有占位符"
  empty: "{file} 是空的"
  gone: resolved. 检查已查不到该问题。
  still: "unresolved. 检查仍然查到："
  more: 另有 {} 处

report:
  internal: "**本报告不得交给客户**：它未经扫描，可能含有禁用词。"
terms: {research: 调研, synthesis: 汇总, execute: 撰写, audit-check: 复核, fix-plan: 修改方案}

flags:
  plan_approved: 修改方案已经用户批准
  promoted: 以建议提出，但标为 P0 或 P1
  holds_term: 含有禁用名称，未写入 MEMORY.md

tables:
  seats: 席位分工
  forbidden_terms: 禁用词
  promised: 向客户承诺的内容
  priorities: 优先级
  deliverable: 你批准后，只有这些文件会冻结并交给客户
  task: 任务
  seat: 席位
  model: 模型
  plans and sums up: 计划与汇总
  researches: 调研
  writes the framework: 撰写框架
  writes the deliverable: 撰写交付物
  audits: 审核
  not named: 未指定
  class: 级别
  count: 数量
  kind: 类别
  name: 名称
  file: 文件
  section: 章节
  finding: 意见
  priority: 优先级
  state: 状态
  version: 版本

board:
  title: 任务
  lead: 本文件由 sdp 写入。请领取状态为 `submitted` 且列出了交接文件的任务，做法见该文件。其余任务在所依赖的任务完成后开始。
  head: [任务, 席位, status, depends_on, 交接文件]
  outbox: 智能体把文档和任务状态放在此文件夹中。

records:
  only_a_copy: 这是副本，sdp 不会读取。如需修改，请编辑 work/ 下最新文件夹中的 {}，再交给 `sdp add`。
  taken_back: 写出 {} 的那条回复已被撤回。
  framework_title: 从框架到执行
  framework_lead: 执行人会在 `dialogue/` 的交接文件中得到以下全部内容和回复格式。
  framework_waits: 框架正在等待用户批准。
  framework_approved: 框架已经用户批准。
  framework_inputs: 下面的大纲、`research-synthesis.md`，以及用户提供的文件。
  framework_checks: 通过禁用词扫描和结构检查。
  phases_title: 阶段小结
  now: 项目目前处于 `{}` 阶段。
  delivered: 项目已完成，批准的文件在 `snapshot/` 中。
  open_milestones: 未完成的里程碑
  unrecorded: 未记录理由的决定
  record_it: '（`sdp answer {} "理由"`）'
  none: 无。
  phase: 阶段 `{}`
  replies: "回复 {count} 份，存于 `{folder}`"
  files: 写入的文件
  decisions_title: 决策日志
  at_gates: 关卡上的决定
  by_seats: 各席位的决定
  turned_down: 未采纳的事项
  no_reason: 没有记录理由。
  back_to: 退回到 `{}` 阶段
  stop_plan: 第 {} 轮审核，针对 P0 修改方案
  stop_fix: 第 {} 轮审核，针对本轮的结果
  stop_final: 第 {} 轮审核，针对整个审核
  memory_title: 经验
  memory_lead: 以下内容由模型写成。只有使用 `sdp init --lessons FILE` 时，以后的项目才会带上它们；请先读一遍，一个客户的经验未必适用于另一个客户。
  withheld: "因含有禁用名称而略去：{}。"
