titles:
  research/ideas: 提出想法
  research/red-team: 红队攻击
  research/defend: 回应红队
  research/novelty: 评估新颖性
  research/architecture: 撰写架构
  research/experiment: 设计实验
  research/draft: 起草论文
  research/polish: 润色论文
  research/letter: 给自己写拒稿信
  research/panel-review: 评审团评审
  research/cross-review: 回答另一方
  research/decision: 评审团的决定

subjects:
  architecture: 评审对象是架构：它能否检验选中的想法？有没有更简单的做法？
  experiment: 评审对象是实验设计及其七个部分：它能否证伪论断？是否公平？目前还没有结果。
  writing: 评审对象是论文。每个数字和论断都要对照用户的结果，任何人不得增补结果。
  panel: 评审对象是论文。结果属于用户，任何人不得增补。

readers:
  strict: 怀疑每个论断、证明和统计量。
  novelty: 追问新在哪里，漏掉了哪些已有工作。
  outside: 来自其他领域，追问是否讲得清楚、为什么重要。

blanks:
  IDEA: 论断
  red-team.IDEA: 被误弃的想法，如有
  red-team.why: 理由
  defend.why: 新形式，或你的证据
  Assumes: 必须成立的前提
  Test: 最省事的检验
  ideas.Why: 放弃的原因
  experiment.Why: 放弃的原因
  PRIOR: 作者、年份、标题
  Same: 与我们相同之处
  Different: 不同之处
  Added: 我们新增了什么
  ASSESSMENT: 你如何检索，还剩下什么是新的
  PAPERS-SCANNED: 整数
  FLAW: 一个致命缺陷
  letter.Why: 为什么足以拒稿
  Remedy: 你改了什么
  cross-review.RESPONSE: 受到质疑的意见中哪些仍然成立，为什么
  SUMMARY: 用几句话说明决定的理由

problems:
  missing_part.bolder: "{point} 判为 survives，因此需要一行 `Bolder:`，给出让它更大胆的办法。请完整重发这条回答。"
  verdict_conflict.decision: "还有必须修改项时，决定不能是 accept。"

terms: {red-team: 红队, defend: 答辩, polish: 润色, panel-review: 评审, cross-review: 交叉评审, decision: 裁决}

flags:
  upgraded: 原为建议，决定中定为必须修改
  downgraded: 原为阻塞项，决定中定为建议修改

tables:
  ideas: 想法
  novelty_claims: 新颖性（模型自述）
  novelty: 新颖性
  archetype: 范式
  scores: 评分
  both_found: 双方都发现的问题
  one_found: 一方发现、另一方认可的问题
  they_differ: 双方的分歧
  must_fix: 必须修改
  nice_to_have: 建议修改
  idea: 想法
  red team: 红队
  now: 现状
  title: 标题
  risk: 风险
  the reply said: 回复所称
  papers it claims: 自称检索的论文数
  works named: 列出的工作
  aim: 目标
  beat the state of the art: 超越现有最好方法
  discover a phenomenon: 发现现象
  explain by theory: 用理论解释
  soundness: 严谨性
  significance: 重要性
  clarity: 清晰度
  reproducibility: 可复现性
  related-work: 相关工作
  ethics: 伦理与局限
  mean: 平均
  finding: 意见
  from: 提出者
