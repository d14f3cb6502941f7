name: Conference paper
# page_limit: 8 pages without references
scale: [poor, fair, good, excellent]
criteria:
  soundness:
    weight: 35
    ask: Do the proofs and experiments support each claim as it is worded?
  novelty:
    weight: 20
    ask: What would a reader who knows the closest earlier work learn here?
  significance:
    weight: 20
    ask: If the claims hold, who would do something differently?
  clarity:
    weight: 15
    ask: Can a reader from a nearby field follow it in one reading?
  reproducibility:
    weight: 10
    ask: Could another group get these results from what is written and released?
overall:
  1: wrong, or known already
  3: reject
  5: just below the bar
  6: just above the bar
  8: accept
  10: among the year's best
confidence:
  1: outside my field
  3: I followed it, but did not check the details
  5: I checked the details, and know the earlier work
questions:
  - What does the paper claim, and on what evidence?
  - Which one answer from the authors would move your score most?
  - Which limits or harms does it leave unsaid?
