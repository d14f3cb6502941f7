# The state of an sdp project. Edit only the values under `settings:`.
# After any other edit, run `sdp doctor --restore`.
format: 1
settings:
  mode: full
  lang: en
  autopilot: false
  max_chars: 100000
  allow_secrets: false
  test_seconds: 600
  scratch_megabytes: 1000
  figures: true
  author_model: ''
  reviewer_model: ''
  author_pool: ''
  reviewer_pool: ''
  author: model
  rebuttals: 2
  min_blocking: 5
  requests: 2
  request_chars: 24000
  whole_chars: 40000
  chat_tokens: 120000
name: demo
flow: review
created: '2026-12-31T06:53:21Z'
salt: demo-review
options:
  recording:
    mode: full
    handoffs:
    - 001-generate
    - 002-review
    - 003-rebut
    - 004-check
    brings: []
    picks: []
root: files
stage: review
verdict: pass
constraints:
- 'No new infrastructure: we run one PostgreSQL database and two app servers.'
handoffs:
- id: 001-generate-ae95
  kind: generate
  seat: author
  created: '2026-12-31T06:53:21Z'
  state: answered
  digest: 1cba704a2593bf1898e8
  chars: 3095
  attempts:
  - digest: 627d31377e659c0a4f9f
    at: '2026-12-31T06:53:21Z'
    outcome: accepted
    moves: 1
- id: 002-review-df33
  kind: review
  seat: reviewer
  created: '2026-12-31T06:53:21Z'
  state: answered
  depends_on:
  - 001-generate-ae95
  digest: fd7666a503195684b657
  chars: 5665
  attempts:
  - digest: bf98da8c1bf273d2634a
    at: '2026-12-31T06:53:21Z'
    outcome: refused
    problems:
    - code: cut_off
      message: the reply stops before `SDP-END`, so it may be cut off
      point: SUGGEST-8
      detail: no_end
    - code: missing_part
      message: the reply has no VERDICT line
      part: VERDICT
      detail: field
    next_numbers:
      BLOCK: 7
      SUGGEST: 9
    stamp: d96ad3c0cb415bc3eef9
    moves: 1
  - digest: 95b623a187102a971a0c
    at: '2026-12-31T06:53:21Z'
    outcome: accepted
    moves: 2
- id: 003-rebut-56b1
  kind: rebut
  seat: author
  created: '2026-12-31T06:53:21Z'
  state: answered
  depends_on:
  - 002-review-df33
  digest: c0258fad46f6bc3bf32d
  chars: 15230
  attempts:
  - digest: 98257efa3014eefe0bec
    at: '2026-12-31T06:53:21Z'
    outcome: accepted
    moves: 3
- id: 004-check-d540
  kind: check
  seat: reviewer
  created: '2026-12-31T06:53:21Z'
  state: answered
  depends_on:
  - 003-rebut-56b1
  digest: 73ed09bb2b34bb71eacc
  chars: 24493
  attempts:
  - digest: d5ef8e6d7ea1fcafde68
    at: '2026-12-31T06:53:21Z'
    outcome: accepted
    moves: 4
gates:
- id: final
  hard: true
  state: open
  opened: '2026-12-31T06:53:21Z'
  opening: 1
  shown: 0d8bae11c5486817a367
points:
- id: RISK-1
  kind: risk
  title: '"Retries" gives up after about 2 hours (8 attempts, so seven waits of 1+2+4+8+16+32+64 = 127 minutes), while "Goal" promises delivery through an outage of up to a day. A merchant who is down overnight permanently loses most of that night''s announcements, because the rows are deleted and only log lines remain.'
  stage: review
  by: author
  mode: full
  state: answered
  handoff: 001-generate-ae95
  version: 1
  thread:
  - by: reviewer
    text: Confirmed. The eighth attempt comes about 127 minutes after the first. With evenly spread orders, an 8-hour outage loses about 74% of that period's announcements and a 24-hour outage about 91%. See BLOCK-1, and SUGGEST-1 for the deletion. Longer retries add load, so BLOCK-6 must be fixed at the same time.
    handoff: 002-review-df33
    mode: full
    version: 1
- id: RISK-2
  kind: risk
  title: '"Sending" commits the order as paid (step 1) before inserting the delivery row (step 2). A crash, deploy or failed insert between the two leaves a paid order that is never announced, and nothing in the design detects it.'
  stage: review
  by: author
  mode: full
  state: answered
  handoff: 001-generate-ae95
  version: 1
  thread:
  - by: reviewer
    text: Confirmed. "It then inserts" puts the insert after the commit, and the worker reads only `deliveries`, so it never sees the missed order. Both writes go to the one database, so one transaction closes the gap. See BLOCK-2.
    handoff: 002-review-df33
    mode: full
    version: 1
- id: RISK-3
  kind: risk
  title: '"Security" lets merchants enter a URL and states no check on its destination or on redirects. A merchant could make our app servers post to internal services, including the database host (server-side request forgery).'
  stage: review
  by: author
  mode: full
  state: answered
  handoff: 001-generate-ae95
  version: 1
  thread:
  - by: reviewer
    text: Confirmed. No destination check is stated, and the signature does nothing to protect our network. PostgreSQL itself is unlikely to act on an HTTP post; the likelier targets are HTTP services on localhost or the private network, and a metadata service if the host has one. See BLOCK-3.
    handoff: 002-review-df33
    mode: full
    version: 1
- id: QUESTION-1
  kind: question
  title: In "Sending" step 3, what stops both servers' workers, or the next one-second poll, from picking up a row whose post is still in flight? No lock or claim is described, and merchants are not told to deduplicate by event id, so could they routinely fulfil an order twice?
  stage: review
  by: author
  mode: full
  state: answered
  handoff: 001-generate-ae95
  version: 1
  thread:
  - by: reviewer
    text: 'Nothing stops the other server''s worker: the row stays due throughout the post. The same worker''s next poll also picks it up if polls overlap. See BLOCK-4. Double fulfilment is possible even with a claim, because a lost 2xx or a crash before the delete forces a resend. That is a separate fault, BLOCK-5.'
    handoff: 002-review-df33
    mode: full
    version: 1
- id: QUESTION-2
  kind: question
  title: The signature in "Security" covers only the body, and the payload's contents are not specified. Can a merchant tell a replayed request from a new one if neither an event id nor a timestamp is guaranteed to be in the signed bytes?
  stage: review
  by: author
  mode: full
  state: answered
  handoff: 001-generate-ae95
  version: 1
  thread:
  - by: reviewer
    text: No, not as specified. The event id is listed as a column beside the payload, and nothing says it is sent. A signed, stable id lets the merchant ignore both retries and replays (BLOCK-5). A signed timestamp also limits how long a captured request is usable, but the design can stand without it (SUGGEST-2).
    handoff: 002-review-df33
    mode: full
    version: 1
- id: FOCUS-1
  kind: focus
  title: '"Sending" steps 3 and 4 do not say whether posts run one at a time or concurrently. Test with one merchant who has 10% of orders and hangs for the full 10 seconds: 2,000 orders at 8 attempts each take about 44 worker-hours a day, out of at most 48 for two serial workers, so check how late everyone else''s announcements become.'
  stage: review
  by: author
  mode: full
  state: answered
  handoff: 001-generate-ae95
  version: 1
  thread:
  - by: reviewer
    text: 'The arithmetic holds for a sustained hang: 2,000 x 8 x 10 s = 44.4 of 48 worker-hours. That leaves 12,800 s for the other 18,000 posts, so the workers saturate if those average more than about 0.7 s. At 0.3 s, utilisation is about 96%. Exact lateness depends on traffic shape and row order, neither of which is given, but if total attempts run at twice the average rate for an hour, an oldest-first queue ends that hour about 55 minutes behind. The 48 hours also assumes that the workers never post the same row, which nothing ensures (BLOCK-4). See BLOCK-6.'
    handoff: 002-review-df33
    mode: full
    version: 1
- id: CONSTRAINT-1
  kind: constraint
  title: 'No new infrastructure: one PostgreSQL database and two app servers (set by the person).'
  stage: review
  by: author
  mode: full
  state: noted
  handoff: 001-generate-ae95
  version: 1
- id: CONSTRAINT-2
  kind: constraint
  title: Every paid order must be announced at least once, even if the merchant's server is down for up to a day ("Goal").
  stage: review
  by: author
  mode: full
  state: noted
  handoff: 001-generate-ae95
  version: 1
- id: RULED-OUT-1
  kind: ruled-out
  title: A message broker.
  stage: review
  by: author
  mode: full
  state: noted
  body: 'Why: Nobody on the team has run one.'
  parts:
    Why: Nobody on the team has run one.
  handoff: 001-generate-ae95
  version: 1
- id: BLOCK-1
  kind: blocking
  title: Retries end after about 2 hours, but the goal requires surviving a 24-hour outage.
  stage: review
  by: reviewer
  mode: full
  state: resolved
  body: |-
    Why: An order paid at the start of a 3-hour outage uses up its attempts before the merchant returns and is never announced.
    Fix: Stop by age, not count: cap the wait at, say, 1 hour and retry for 72 hours. Give up only after a failed attempt made past that deadline. Raising the count alone is a poor fix: 11 attempts span only 17 hours, and the twelfth comes at 34.
  parts:
    Why: An order paid at the start of a 3-hour outage uses up its attempts before the merchant returns and is never announced.
    Fix: 'Stop by age, not count: cap the wait at, say, 1 hour and retry for 72 hours. Give up only after a failed attempt made past that deadline. Raising the count alone is a poor fix: 11 attempts span only 17 hours, and the twelfth comes at 34.'
  quote: After 8 attempts it
  file: webhooks.md
  line: 19
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: 'fixed. Retries now end by age, not count: the wait is capped at 1 hour, and we give up only after a failed attempt made past a 72-hour deadline. For a paused merchant (BLOCK-6), a failed probe counts for all their overage rows, so a dead endpoint''s backlog cannot grow without limit.'
    status: fixed
    handoff: 003-rebut-56b1
    mode: full
    version: 2
  - by: reviewer
    text: resolved. The 8-attempt limit is gone. The wait is capped at 1 hour, and the worker "gives up only after a failed attempt made past that deadline", which is 72 hours after insertion. A failed probe ends only rows already past their deadline, so a 24-hour outage leaves about 48 hours to deliver.
    status: resolved
    handoff: 004-check-d540
    mode: full
    version: 2
- id: BLOCK-2
  kind: blocking
  title: The paid order and its delivery row are not committed together.
  stage: review
  by: reviewer
  mode: full
  state: resolved
  body: |-
    Why: A crash, deploy or failed insert after step 1 leaves a paid order with no delivery row. It is never announced, and nothing detects that.
    Fix: Insert the row in the transaction that marks the order paid, and require this of any code that marks an order paid.
  parts:
    Why: A crash, deploy or failed insert after step 1 leaves a paid order with no delivery row. It is never announced, and nothing detects that.
    Fix: Insert the row in the transaction that marks the order paid, and require this of any code that marks an order paid.
  quote: It then inserts a row into `deliveries`
  file: webhooks.md
  line: 12
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: fixed. The row is inserted in the transaction that marks the order paid, and this is required of any code that marks an order paid.
    status: fixed
    handoff: 003-rebut-56b1
    mode: full
    version: 2
  - by: reviewer
    text: resolved. Sending step 1 inserts the row "in the same transaction" that marks the order paid, and requires this of any other code that does so. The daily check for paid orders with no row detects a missed path.
    status: resolved
    handoff: 004-check-d540
    mode: full
    version: 2
- id: BLOCK-3
  kind: blocking
  title: A merchant can direct our posts at internal addresses.
  stage: review
  by: reviewer
  mode: full
  state: resolved
  body: |-
    Why: A merchant, or someone with their login, enters a loopback or private address, or a public URL that resolves or redirects to one. Our app server then sends requests to services that are not meant to be reachable from outside.
    Fix: On every attempt, resolve the host, refuse any non-public IPv4 or IPv6 address and our own hosts, and connect to the address that was checked. Restrict schemes and ports, and treat redirects as failures without following them. Checking only when the URL is saved is not enough, since DNS can change.
  parts:
    Why: A merchant, or someone with their login, enters a loopback or private address, or a public URL that resolves or redirects to one. Our app server then sends requests to services that are not meant to be reachable from outside.
    Fix: On every attempt, resolve the host, refuse any non-public IPv4 or IPv6 address and our own hosts, and connect to the address that was checked. Restrict schemes and ports, and treat redirects as failures without following them. Checking only when the URL is saved is not enough, since DNS can change.
  quote: Merchants enter their URL on the settings page.
  file: webhooks.md
  line: 24
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: fixed. Every attempt resolves the host, refuses non-public IPv4 and IPv6 addresses and our own hosts, and connects to the checked address. Only https on port 443 is allowed, and redirects are failures and are not followed.
    status: fixed
    handoff: 003-rebut-56b1
    mode: full
    version: 2
  - by: reviewer
    text: resolved. The quoted sentence remains, but the fault was the lack of checks, and these now follow it. Every attempt refuses non-public IPv4 and IPv6 addresses, including mapped forms, and our own hosts. The worker "connects to the address it checked, without resolving again, and never follows redirects". Only https on port 443 is accepted.
    status: resolved
    handoff: 004-check-d540
    mode: full
    version: 2
- id: BLOCK-4
  kind: blocking
  title: Workers do not claim rows, so both can send the same one in normal operation.
  stage: review
  by: reviewer
  mode: full
  state: resolved
  body: |-
    Why: Any row still unfinished when the other worker polls is selected twice. Slow posts are routinely duplicated, the second worker adds little capacity, and the two race to update `attempts`, so one failure can use up two attempts.
    Fix: In a short transaction, select with `FOR UPDATE SKIP LOCKED`, increment `attempts` and move `next_try` ahead as a lease, say 60 seconds. Commit before posting, and claim only rows that can start at once. Record a failure only if `attempts` still matches the claim. A crashed worker's rows become due when the lease ends.
  parts:
    Why: Any row still unfinished when the other worker polls is selected twice. Slow posts are routinely duplicated, the second worker adds little capacity, and the two race to update `attempts`, so one failure can use up two attempts.
    Fix: In a short transaction, select with `FOR UPDATE SKIP LOCKED`, increment `attempts` and move `next_try` ahead as a lease, say 60 seconds. Commit before posting, and claim only rows that can start at once. Record a failure only if `attempts` still matches the claim. A crashed worker's rows become due when the lease ends.
  quote: A worker on each app server selects the rows whose `next_try` has passed, once a second.
  file: webhooks.md
  line: 13
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: fixed. Workers claim rows with `FOR UPDATE SKIP LOCKED`, increment `attempts` and commit a 60-second lease before posting. They claim only what can start at once, and record a failure only if the row is still pending and `attempts` matches the claim.
    status: fixed
    handoff: 003-rebut-56b1
    mode: full
    version: 2
  - by: reviewer
    text: resolved. Step 2 claims rows with `FOR UPDATE SKIP LOCKED`, increments `attempts` and commits a 60-second lease before posting. Only rows that can start at once are claimed, and the 10-second deadline fits well within the lease. Step 5 records a failure only if the row is still pending and `attempts` matches. A URL change does not make leased rows due, so it does not reopen the race.
    status: resolved
    handoff: 004-check-d540
    mode: full
    version: 2
- id: BLOCK-5
  kind: blocking
  title: Merchants are neither warned of duplicates nor guaranteed a way to recognise them.
  stage: review
  by: reviewer
  mode: full
  state: resolved
  body: |-
    Why: A merchant fulfils the order but answers after 11 seconds. We time out and send another validly signed request, and they fulfil it again. A replayed request has the same effect. Locking prevents neither.
    Fix: Specify the signed body, including an event id that stays the same across retries, the event type and the order id. Tell merchants to store the event under a unique id before answering 2xx, process it afterwards, and answer 2xx to duplicates without acting again.
  parts:
    Why: A merchant fulfils the order but answers after 11 seconds. We time out and send another validly signed request, and they fulfil it again. A replayed request has the same effect. Locking prevents neither.
    Fix: Specify the signed body, including an event id that stays the same across retries, the event type and the order id. Tell merchants to store the event under a unique id before answering 2xx, process it afterwards, and answer 2xx to duplicates without acting again.
  quote: The worker posts the payload to the merchant's URL
  file: webhooks.md
  line: 14
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: fixed. The new section "Payload and duplicates" puts a stable event id, the event type and the order id in the signed body. It tells merchants to store the event under its id before answering, process it afterwards, and answer 2xx to duplicates without acting again.
    status: fixed
    handoff: 003-rebut-56b1
    mode: full
    version: 2
  - by: reviewer
    text: resolved. "Payload and duplicates" puts `event_id`, `type` and `order_id` in the signed body and keeps the id the same across retries and resends. It warns of duplicates and tells merchants to store the event under a unique constraint before answering, process it afterwards, and answer 2xx to a duplicate without acting again.
    status: resolved
    handoff: 004-check-d540
    mode: full
    version: 2
- id: BLOCK-6
  kind: blocking
  title: Nothing stops one hanging merchant from taking the sending capacity of all the others.
  stage: review
  by: reviewer
  mode: full
  state: resolved
  body: |-
    Why: If posts are serial, which the design allows, the merchant in FOCUS-1 takes 93% of capacity. With BLOCK-1 fixed as proposed, each event gets about 30 attempts in its first day: a day's 2,000 events would need about 167 worker-hours. Healthy merchants' announcements fall hours behind during exactly the outage the design must tolerate.
    Fix: Post concurrently within a bound, say 20 per server and at most 2 per merchant per server, and skip merchants at their limit when claiming. After repeated failures, pause that merchant and probe with one event at a time until they recover. This needs only the existing servers and database.
  parts:
    Why: 'If posts are serial, which the design allows, the merchant in FOCUS-1 takes 93% of capacity. With BLOCK-1 fixed as proposed, each event gets about 30 attempts in its first day: a day''s 2,000 events would need about 167 worker-hours. Healthy merchants'' announcements fall hours behind during exactly the outage the design must tolerate.'
    Fix: Post concurrently within a bound, say 20 per server and at most 2 per merchant per server, and skip merchants at their limit when claiming. After repeated failures, pause that merchant and probe with one event at a time until they recover. This needs only the existing servers and database.
  quote: with a timeout of 10 seconds
  file: webhooks.md
  line: 14
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: fixed. Posts run concurrently, at most 20 per server and 2 per merchant per server, so one hanging merchant holds at most 4 of 40 slots. After 5 failures in a row the merchant is paused and probed with one event every 5 minutes. The pause is kept in the existing database.
    status: fixed
    handoff: 003-rebut-56b1
    mode: full
    version: 2
  - by: reviewer
    text: resolved. Step 3 allows 20 posts per server and 2 per merchant per server, and skips merchants at their limit, so one hanging merchant holds at most 4 of 40 slots. After 5 failures in a row, that drops to one probe every 5 minutes, coordinated through the existing database.
    status: resolved
    handoff: 004-check-d540
    mode: full
    version: 2
- id: SUGGEST-1
  kind: suggestion
  title: Keep exhausted deliveries so they can be resent.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: Even with longer retries, a longer outage or a bug on our side destroys the payloads needed for recovery.
    Fix: Mark the row failed, keep it with its last error for a stated period, and provide a resend that reuses the event id.
  parts:
    Why: Even with longer retries, a longer outage or a bug on our side destroys the payloads needed for recovery.
    Fix: Mark the row failed, keep it with its last error for a stated period, and provide a resend that reuses the event id.
  quote: deletes the row and writes a line to the log.
  file: webhooks.md
  line: 20
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. Exhausted rows are marked failed and kept for 30 days with their last error. A resend reuses the event id and starts a new deadline.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-2
  kind: suggestion
  title: Sign a timestamp for each attempt.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: A captured request stays valid for as long as the secret does, so merchants must remember event ids indefinitely to reject replays.
    Fix: Sign the send time together with the raw body, afresh on each attempt. Document the encoding, a tolerance such as 5 minutes, and constant-time comparison.
  parts:
    Why: A captured request stays valid for as long as the secret does, so merchants must remember event ids indefinitely to reject replays.
    Fix: Sign the send time together with the raw body, afresh on each attempt. Document the encoding, a tolerance such as 5 minutes, and constant-time comparison.
  quote: HMAC-SHA256 of the body
  file: webhooks.md
  line: 25
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. Each attempt signs its send time with the raw body. "Security" gives the encoding, a 5-minute tolerance and constant-time comparison.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-3
  kind: suggestion
  title: Require HTTPS with certificate verification.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: Over plain HTTP, someone on the path can read the order data or forge a 2xx, which makes us delete an undelivered event. The HMAC prevents neither.
    Fix: Accept only https URLs, and count certificate errors as failed attempts.
  parts:
    Why: Over plain HTTP, someone on the path can read the order data or forge a 2xx, which makes us delete an undelivered event. The HMAC prevents neither.
    Fix: Accept only https URLs, and count certificate errors as failed attempts.
  quote: Merchants enter their URL on the settings page.
  file: webhooks.md
  line: 24
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. Only https URLs are accepted, and a certificate error is a failed attempt.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-4
  kind: suggestion
  title: Alert someone when deliveries stall.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: A stopped worker never reaches this log line, and a merchant with a broken endpoint is never told.
    Fix: Check the age of the oldest overdue row from outside the worker and alert the team. Notify a merchant of sustained failures well before retries end.
  parts:
    Why: A stopped worker never reaches this log line, and a merchant with a broken endpoint is never told.
    Fix: Check the age of the oldest overdue row from outside the worker and alert the team. Notify a merchant of sustained failures well before retries end.
  quote: writes a line to the log
  file: webhooks.md
  line: 20
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. A check outside the worker alerts the team to overdue rows, and merchants are notified after an hour of failures. The channels for these messages are marked as a question for the owner.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-5
  kind: suggestion
  title: Make the timeout a deadline for the whole attempt.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: Many HTTP clients apply timeouts per read. A server that trickles its answer can then hold a slot indefinitely and outlast the lease in BLOCK-4.
    Fix: Apply the 10 seconds to DNS, connection, TLS and response together, and cap the bytes read.
  parts:
    Why: Many HTTP clients apply timeouts per read. A server that trickles its answer can then hold a slot indefinitely and outlast the lease in BLOCK-4.
    Fix: Apply the 10 seconds to DNS, connection, TLS and response together, and cap the bytes read.
  quote: with a timeout of 10 seconds
  file: webhooks.md
  line: 14
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. The 10 seconds now cover DNS, connection, TLS and response together, and we read at most 64 KB.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-6
  kind: suggestion
  title: Say what happens when a merchant's URL is missing or changes.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: The goal covers every paid order, but a merchant may have no URL. It is also unclear whether correcting a URL rescues pending events.
    Fix: Read the current URL on each attempt and make pending rows due when it changes. State whether events for merchants without a URL are held or skipped, and adjust "Goal" to match.
  parts:
    Why: The goal covers every paid order, but a merchant may have no URL. It is also unclear whether correcting a URL rescues pending events.
    Fix: Read the current URL on each attempt and make pending rows due when it changes. State whether events for merchants without a URL are held or skipped, and adjust "Goal" to match.
  quote: The worker posts the payload to the merchant's URL
  file: webhooks.md
  line: 14
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. Each attempt reads the current URL, and changing it makes waiting rows due. Events for a merchant without a URL are held, and "Goal" says so. Whether some merchants should be exempt is left to the owner, because it would narrow the promise.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-7
  kind: suggestion
  title: Describe how secrets are issued and replaced.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: A leaked secret lets someone forge "paid" announcements, and the design gives no way to replace it.
    Fix: Generate secrets randomly, keep them out of logs, and allow rotation with a short overlap or immediate revocation. Sign at send time so that pending events use the new secret.
  parts:
    Why: A leaked secret lets someone forge "paid" announcements, and the design gives no way to replace it.
    Fix: Generate secrets randomly, keep them out of logs, and allow rotation with a short overlap or immediate revocation. Sign at send time so that pending events use the new secret.
  quote: under a secret that is that merchant's own
  file: webhooks.md
  line: 25
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. Secrets are random, kept out of logs, and can be rotated with a 24-hour overlap or revoked at once. Signing happens at send time.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-8
  kind: suggestion
  title: Keep a record of successful deliveries.
  stage: review
  by: reviewer
  mode: full
  state: accepted
  body: |-
    Why: When a merchant says an order was never announced, nothing shows whether or when their server accepted it. A delivered event looks the same as one that was never queued, so the promise in "Goal" cannot be checked.
    Fix: Mark the row delivered, with the order id, time, URL and response status, and exclude it from polling with a partial index on pending rows. Purge after a stated period: 30 days is about 600,000 rows, which is small for the existing database. Within that period, check regularly for paid orders with no delivery row.
  parts:
    Why: When a merchant says an order was never announced, nothing shows whether or when their server accepted it. A delivered event looks the same as one that was never queued, so the promise in "Goal" cannot be checked.
    Fix: 'Mark the row delivered, with the order id, time, URL and response status, and exclude it from polling with a partial index on pending rows. Purge after a stated period: 30 days is about 600,000 rows, which is small for the existing database. Within that period, check regularly for paid orders with no delivery row.'
  quote: On a 2xx answer it deletes the row.
  file: webhooks.md
  line: 15
  handoff: 002-review-df33
  version: 1
  thread:
  - by: author
    text: accepted. Delivered rows are kept for 30 days with the order id, time, URL and response status, and polling uses a partial index on pending rows. A daily check looks for paid orders with no row.
    status: accepted
    handoff: 003-rebut-56b1
    mode: full
    version: 2
- id: SUGGEST-9
  kind: suggestion
  title: Keep the overdue alert from firing on a normal recovery.
  stage: review
  by: reviewer
  mode: full
  body: |-
    Why: During a pause, rows that are not probed keep their old `next_try`. When a probe succeeds, the merchant is no longer left out of the check, and their backlog is at once hours overdue. The team can then be alerted every minute while it drains, although the workers are healthy. No delivery is lost.
    Fix: Measure lateness from the later of `next_try` and the end of the merchant's last pause. If a large backlog can take over 5 minutes to drain, also leave that merchant out while their deliveries keep succeeding.
  parts:
    Why: During a pause, rows that are not probed keep their old `next_try`. When a probe succeeds, the merchant is no longer left out of the check, and their backlog is at once hours overdue. The team can then be alerted every minute while it drains, although the workers are healthy. No delivery is lost.
    Fix: Measure lateness from the later of `next_try` and the end of the merchant's last pause. If a large backlog can take over 5 minutes to drain, also leave that merchant out while their deliveries keep succeeding.
  quote: alert the team if the oldest due row is more than 5 minutes overdue
  file: webhooks.md
  line: 65
  handoff: 004-check-d540
  version: 2
reviews:
- seat: reviewer
  version: 1
  how: seated
  verdict: revise
memo:
  seen: 2
  round: 1
version: 2
began_with: 1
versions:
- number: 1
  digest: b7f7eebedf4ad4c5f22b
  by: person
  chars: 1023
  tokens: 256
  changed:
  - webhooks.md
- number: 2
  digest: 6ac60e9d9a6eb3801c2a
  by: 003-rebut-56b1
  chars: 5417
  tokens: 1355
  parent: 1
  changed:
  - webhooks.md
undo:
- number: 1
  what: the reply to 001-generate-ae95
  handoff: 001-generate-ae95
- number: 2
  what: the reply to 002-review-df33
  handoff: 002-review-df33
- number: 3
  what: the reply to 003-rebut-56b1
  handoff: 003-rebut-56b1
- number: 4
  what: the reply to 004-check-d540
  handoff: 004-check-d540
numbers:
  RISK: 3
  QUESTION: 2
  FOCUS: 1
  CONSTRAINT: 2
  RULED-OUT: 1
  BLOCK: 6
  SUGGEST: 9
counters:
  group: 5
  task: 5
  handoff: 4
  snapshot: 4
  opening: 1
revision: 6
coded:
- code: problem.cut_off.no_end
  facts:
    point: SUGGEST-8
    part: ''
    excerpt: ''
    count: 0
    allowed: ''
- code: problem.missing_part.field
  facts:
    point: ''
    part: VERDICT
    excerpt: ''
    count: 0
    allowed: ''
- code: notice.of_reply
  facts:
    handoff: 001-generate-ae95
- code: notice.of_reply
  facts:
    handoff: 002-review-df33
- code: notice.of_reply
  facts:
    handoff: 003-rebut-56b1
- code: notice.of_reply
  facts:
    handoff: 004-check-d540
digest: 97d294d4f397bb4b7ded
