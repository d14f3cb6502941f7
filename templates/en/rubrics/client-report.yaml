name: Client report
scale: [would embarrass us, needs work, sound, exemplary]
criteria:
  answer:
    weight: 25
    ask: Does it answer what the client asked, and on its first page?
  evidence:
    weight: 25
    ask: Can each conclusion be traced to data or a named source?
  figures:
    weight: 20
    ask: Do totals add up, and do the text, tables and summary agree in numbers, units and dates?
  recommendations:
    weight: 20
    ask: Does each say who should do what, by when, and at what cost?
  readability:
    weight: 10
    ask: Can a busy reader who lacks our jargon act on it?
overall: [do not send, send after rework, send after small fixes, send as it is]
questions:
  - What will the client do after reading only the summary, and is that right?
  - Which statement will the client challenge first, and does the report hold up?
  - What here promises too much, or was not meant for the client's eyes?
