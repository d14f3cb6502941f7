seats: {person: boss, code: code}

discussion:
  several: You speak for each member below, each under their own SDP-MEMBER line. Give each a mind of their own, and number new points on through the whole reply. They do not answer what another raises in this same reply.
  lite: This is the only turn that you get, so say now all that the others might miss.
  same-model: One model speaks for everyone here, and shares its own blind spots. Distrust most what all would agree on.
  said: What the boss has said
  you: Who you are
  expertise: "Expertise: "
  style: "Style: "
  tools: "If you have tools, use only these: "
  boss_first: "The boss has spoken. Answer {} before anything else."
  positions: Where each member stands
  was_absent: (absent, which does not count as agreement)
  asked: To answer (the skeleton says who answers which)
  inputs: You need nothing but this file. Keep each line's text to one paragraph.
  log: Discussion log
  round: "Round {}"
  absent: "Absent, which does not count as agreement: {}"
  none: None.

roles: {}

hats:
  white: "White hat: facts, figures and their sources, and what is not known."
  black: "Black hat: what can go wrong, and why a claim may be false."
  yellow: "Yellow hat: what follows from the facts, and where the value lies."
  green: "Green hat: options that nobody has named."
  red: "Red hat: news, mood and intuition, marked as such."

prompts:
  silent: You have been silent for some rounds. Speak now, with a point of your own.

rules:
  silent: "{} was silent, and is made to speak."
  over_limit: "Past the limit for one turn, so kept here and put to nobody: {}."

blanks:
  POSITION: where you stand now, in one sentence
  From: the ids that it rests on

problems:
  missing_part.from: "The From line of {point} must name only {part} ids that the handoff lists. Send that point again, whole."

report:
  team: Team
  no_turn: did not speak
  honest: Code checked that each point was answered, not that each answer is true. Sources other than the project's documents are the models' word.
  shared: Members who shared a handoff were written by one model in one go, and are not independent of each other.

flags:
  over_limit: past the limit for one turn, and put to nobody
