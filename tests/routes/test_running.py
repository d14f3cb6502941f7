"""The hands-free loop: repairs, caps, leases, and replies that must not be lost."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sdp
from sdp.demo.play import start_recorded
from sdp.routes.errors import RouteError
from sdp.watch.leases import Leases
from tests.big_work import made
from tests.routes.fakes import error, says, until
from tests.support import ANSWERS, BLOCK, DESIGN, PASS, REVIEW, SUGGEST, Desk, cli, cli_json

REVIEWER = {"reviewer": "api:openai/r"}
BOTH = {**REVIEWER, "author": "api:anthropic/a"}
SEATS = [f"--seat={seat}={route}" for seat, route in BOTH.items()]


def git(*args):
    identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid"]
    subprocess.run(["git", *identity, *args], check=True, capture_output=True)


def test_one_run_takes_a_git_diff_through_both_seats_to_the_gate_and_no_further(here, server, programs):
    Path("cache.md").write_text("# Price cache\n", encoding="utf-8")
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Begin")
    Path("cache.md").write_text(DESIGN, encoding="utf-8")
    programs.add("writer")
    cli("review", "--diff", "main", "--autopilot")

    ran = cli("run", "--seat", "author=cmd:writer", "--seat", "reviewer=api:anthropic/r")

    assert ran.exit_code == 4
    assert (len(programs.calls("writer")), len(server.seen)) == (2, 2)
    assert "reviewer used 2 requests and 1,580 tokens (1,400 in, 180 out); the estimate was" in ran.stderr
    assert "author used 2 requests and about" in ran.stderr
    assert cli_json("status")["gates"] == [{"id": "final", "hard": True, "state": "open", "by": None}]
    assert Path("cache.md").read_text("utf-8") == DESIGN
    assert ".sdp/routes" not in subprocess.check_output(["git", "status", "--short", "-uall"], text=True)


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (says(BLOCK + "VERDICT: revise"), 1),
        (says(SUGGEST + "VERDICT: pass"), 0),
        (says(SUGGEST + "VERDICT: revise"), 0),
        (says("I could not review this: the diff did not load.\nVERDICT: revise"), 1),
        (says("VERDICT: reject"), 1),
        (error(401), 5),
    ],
)
def test_review_once_exits_by_what_blocks(here, server, step, code):
    server.script = [step]
    assert cli("review", "cache.md", "--once", SEATS[0]).exit_code == code
    assert cli_json("status")["state"] == ("waiting" if code == 5 else "gate")


def test_a_failed_route_exits_5_leaves_the_paste_and_offers_same_model(desk, server):
    server.script = [error(429, "You have no credit.", code="insufficient_quota")]
    ran = cli("run", *SEATS)
    assert ran.exit_code == 5
    assert "You have no credit." in ran.stderr
    assert "`sdp mode same-model`" in ran.stderr
    assert "001-review.handoff.md" in ran.stdout
    assert "no credit" in cli_json("run", *SEATS)["error"]["cause"]
    desk.reply(PASS)


def test_with_only_the_authors_route_same_model_is_offered_and_not_chosen(desk, server):
    ran = cli("run", SEATS[1])
    assert (ran.exit_code, server.seen, desk.status["mode"]) == (3, [], "full")
    assert "`sdp mode same-model`" in ran.stderr


def test_a_repair_carries_the_handoff_the_refused_reply_and_the_note(desk, server):
    server.script = [says(ANSWERS + BLOCK), says("VERDICT: revise")]
    handoff = desk.text
    assert sdp.run(desk.project, seats=REVIEWER)["open_blocking"] == 1
    first, refused, note = server.seen[1].body["messages"]
    assert first == {"role": "user", "content": handoff}
    assert (refused["role"], BLOCK in refused["content"]) == ("assistant", True)
    assert (note["role"], note["content"].startswith("# SDP Repair")) == ("user", True)


def test_two_repairs_are_all_and_the_next_run_asks_afresh(desk, server):
    server.script = [says(ANSWERS), says("Sorry."), says("Sorry again."), says(PASS)]
    with pytest.raises(RouteError, match="still refused after 2 more tries"):
        sdp.run(desk.project, seats=REVIEWER)
    assert sdp.run(desk.project, seats=REVIEWER)["verdict"] == "pass"
    assert [len(seen.body["messages"]) for seen in server.seen] == [1, 3, 3, 1]


def test_the_same_bad_reply_again_and_again_ends_too(desk, server):
    server.script = [says(ANSWERS)]
    with pytest.raises(RouteError, match="still refused"):
        sdp.run(desk.project, seats=REVIEWER)
    assert len(server.seen) == 3


def test_a_cap_that_had_to_be_raised_stays_raised(desk, server):
    server.script = [says(end="length", tokens=100), says()]
    sdp.run(desk.project, seats=BOTH)
    assert [seen.body.get("max_tokens") for seen in server.seen] == [None, 200, 16000, 200]


def test_a_handoff_in_parts_goes_whole(here, server):
    Path("cache.md").write_text(DESIGN + "One more line about the cache.\n" * 150, encoding="utf-8")
    sdp.run(Desk.start(max_chars=3000).project, seats=REVIEWER)
    [seen] = server.seen
    assert seen.body["messages"][0]["content"].count("One more line") == 150


def test_each_share_is_a_request_of_its_own_and_is_served_the_rest_of_the_work(here, server):
    desk = made.start(made.folder(), chat_tokens=8000, requests=0)
    asks = [says(f"NEED: def price_{n}") for n in (117, 118, 119, 116)]

    def step(seen):
        return (asks.pop() if asks and seen.handoff.startswith("001") else says("VERDICT: pass"))(seen)

    server.script = [step]
    assert sdp.run(desk.project, seats=REVIEWER)["verdict"] == "pass"
    first = [seen.body["messages"][0]["content"] for seen in server.seen if seen.handoff.startswith("001")]
    assert (len(server.seen), len(first)) == (7, 5)
    assert all(f"rate_{n}_19" in first[-1] and f"rate_{n}_19" not in first[0] for n in range(116, 120))


def test_a_held_handoff_is_not_sent(desk, server):
    Path("keys.md").write_text("token = ghp_" + "a1B2c3D4e5F6g7H8i9J0" * 2, encoding="utf-8")
    desk.project.set({"allow_secrets": True})
    desk.project.add("keys.md")
    desk.project.set({"allow_secrets": False})
    assert (sdp.run(desk.project, seats=BOTH)["state"], server.seen) == ("needs_input", [])


def test_only_the_named_seats_are_asked(desk, server):
    assert sdp.run(desk.project, seats=BOTH, only=["reviewer"])["handoffs"][0]["seat"] == "author"
    assert len(server.seen) == 1


@pytest.mark.parametrize(
    ("cap", "sent"),
    [("--max-requests=0", 0), ("--max-requests=2", 2), ("--max-tokens=100", 0), ("--max-tokens=1000", 1)],
)
def test_a_cap_leaves_the_handoff_waiting(desk, server, cap, sent):
    ran = cli("run", *SEATS, cap)
    assert (ran.exit_code, len(server.seen)) == (3, sent)
    assert cap.replace("=", " ") in ran.stderr


def test_retries_count_against_the_cap(desk, server):
    server.script = [error(500)]
    assert sdp.run(desk.project, seats=BOTH, max_requests=2)["state"] == "waiting"
    assert len(server.seen) == 2


def test_no_lock_is_held_meanwhile_and_a_reply_to_a_replaced_handoff_is_kept(desk, server):
    server.script = [lambda seen: sdp.Project(desk.dir).set({"mode": "lite"}) or says(REVIEW), says(PASS)]
    said = []
    assert sdp.run(desk.project, seats=REVIEWER, on_message=said.append)["verdict"] == "pass"
    [kept] = desk.dir.glob("dialogue/**/*.late-1.md")
    assert BLOCK in kept.read_text("utf-8")
    assert any(kept.name in line for line in said)


def test_a_reply_that_could_not_be_stored_is_taken_in_later_and_not_paid_for_twice(desk, server):
    state = desk.dir / "PROJECT_STATE.yaml"
    good = state.read_bytes()
    server.script = [lambda seen: state.write_bytes(good[:200]) and says(PASS)]
    with pytest.raises(sdp.StoreError):
        sdp.run(desk.project, seats=REVIEWER)
    state.write_bytes(good)
    assert sdp.run(desk.project, seats=REVIEWER)["verdict"] == "pass"
    assert len(server.seen) == 1


def test_two_loops_pay_once_also_when_the_model_takes_longer_than_a_lease(desk, server, monkeypatch):
    monkeypatch.setattr("sdp.watch.leases.EXPIRY", 1.0)
    monkeypatch.setattr("sdp.watch.loop.RESCAN_SECONDS", 0.3)
    server.script = [lambda seen: server.closing.wait(2) or says(), says()]
    with ThreadPoolExecutor() as pool:
        loops = [pool.submit(sdp.run, sdp.Project(desk.dir), seats=BOTH) for _ in range(2)]
    assert [loop.result()["state"] for loop in loops] == ["gate", "gate"]
    assert [seen.handoff[:3] for seen in server.seen] == ["001", "002", "003"]


def test_the_lease_of_a_loop_that_died_expires(desk, server):
    Leases(desk.dir).take("other").release()
    left = desk.dir / f".sdp/routes/{desk.handoff['id']}.lease"
    left.write_bytes(b"theirs")
    os.utime(left, (1e9, 1e9))
    assert sdp.run(desk.project, seats=REVIEWER)["verdict"] == "revise"


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_nothing_is_written_through_a_link(desk, server, tmp_path):
    (tmp_path / "outside").mkdir()
    (desk.dir / ".sdp/routes").symlink_to(tmp_path / "outside")
    with pytest.raises(sdp.StoreError, match="link"):
        sdp.run(desk.project, seats=REVIEWER)
    assert (os.listdir(tmp_path / "outside"), server.seen) == ([], [])


def test_stop_ends_a_request_to_a_silent_server_and_progress_is_told_meanwhile(desk, server, monkeypatch):
    monkeypatch.setattr("sdp.watch.job.PROGRESS_SECONDS", 0.1)
    server.script, stop = [server.silence], threading.Event()

    def hear(line):
        if "reviewer" in line and "no text so far" in line and server.seen:
            stop.set()

    assert sdp.run(desk.project, seats=REVIEWER, stop=stop, on_message=hear)["state"] == "waiting"
    assert not list(desk.dir.glob(".sdp/routes/*.lease"))


def test_a_watch_tells_of_a_failed_route_once_and_takes_the_pasted_reply(desk, server):
    server.script, said, stop = [error(400, "Too long."), says()], [], threading.Event()
    with ThreadPoolExecutor() as pool:
        options = {"seats": BOTH, "wait": True, "stop": stop, "on_message": said.append}
        loop = pool.submit(sdp.run, sdp.Project(desk.dir), **options)
        try:
            until(lambda: any("Too long." in line for line in said))
            desk.drop(REVIEW)
            until(lambda: desk.project.status(peek=True)["state"] == "gate")
        finally:
            stop.set()
    assert loop.result()["verdict"] == "pass"
    assert sum("Too long." in line for line in said) == 1


def test_a_demo_calls_no_kept_route_but_does_call_a_named_one(here, server):
    cli("seat", "all", "api:openai/kept")
    project = start_recorded("review", "full")
    server.script = [error(400)]
    sdp.run(project)
    assert not server.seen
    assert cli("run", "--seat", "all=api:openai/named").exit_code == 5
    cli("run")
    assert [seen.body["model"] for seen in server.seen] == ["named"]
