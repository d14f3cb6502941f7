seats: {person: 负责人, code: 程序}

discussion:
  several: 你同时代表下面每位成员发言，各写在自己的 SDP-MEMBER 行之下。每人要有自己的见解，新提出的点在整个回复中连续编号。他们不回应同一回复里别人刚提出的点。
  lite: 你只有这一次发言机会，别人可能遗漏的请现在全部说出。
  same-model: 这里所有成员都由同一个模型扮演，盲点也相同。越是人人都会同意的，越要怀疑。
  said: 负责人说过的话
  you: 你的身份
  expertise: "专长："
  style: "风格："
  tools: "如果你有工具，只能使用："
  boss_first: "负责人发话了。请先回答 {}。"
  positions: 各成员的立场
  was_absent: （缺席，不算同意）
  asked: 待回答（谁回答哪条见回复骨架）
  inputs: 除本文件外你不需要别的材料。每行的内容只写一段。
  log: 讨论记录
  round: "第 {} 轮"
  absent: "缺席，不算同意：{}"
  none: 无。

roles: {}

hats:
  white: "白帽（white）：事实、数字及其来源，以及尚不清楚的地方。"
  black: "黑帽（black）：哪里会出错，某个主张为什么可能不成立。"
  yellow: "黄帽（yellow）：从事实能推出什么，价值在哪里。"
  green: "绿帽（green）：还没有人提出的方案。"
  red: "红帽（red）：动态、情绪和直觉，并注明是直觉。"

prompts:
  silent: 你已经几轮没有发言。现在请提出你自己的看法。

rules:
  silent: "{} 一直沉默，现被要求发言。"
  over_limit: "超出单次发言的上限，只记录在此，不交给他人回应：{}。"

blanks:
  POSITION: 用一句话说明你现在的立场
  From: 所依据的编号

problems:
  missing_part.from: "{point} 的 From 行只能写交接文件里列出的 {part} 编号。请完整重发这一条。"

report:
  team: 团队
  no_turn: 未发言
  honest: 程序只检查了每个点都有回答，没有检查回答是否属实。项目文档以外的来源只是模型的说法。
  shared: 共用一份交接文件的成员由同一个模型一次写成，彼此并不独立。

terms: {argue: 发言, closing: 总结发言, discuss: 讨论, reorder: 调整议程, vote: 表决, converge: 收敛}

flags:
  over_limit: 超出单次发言的上限，未交给他人回应
