"""A model asks for material with `NEED:` lines."""

import shutil
import sys
from pathlib import Path

import pytest

import sdp
from tests.support import ANSWERS, PASS, THREE, Desk, cli, edit, tree

KEY = "-----BEGIN RSA PRIVATE KEY-----\n" + "MIIEowIBAAKCAQEAx7Jk29fLqZp81mWc4TbY6uVd0sHnR3gE5oKa\n" * 9
OUTSIDE = ANSWERS + "BLOCK-1: A missing row raises\nQuote: return None\nFix: Check for it.\nVERDICT: revise"


def ask(desk, *needs):
    taken = desk.project.submit(desk.wrap("\n".join(f"NEED: {need}" for need in needs)))
    assert taken["ok"]
    return desk.text


def test_a_request_is_no_fault_and_its_material_goes_into_the_same_chat(change):
    id = change.handoff["id"]
    taken = change.project.submit(change.wrap("NEED: def get\nNEED: uses price"))

    assert (taken["ok"], taken["problems"], taken["needs"]) == (True, [], ["def get", "uses price"])
    assert (change.handoff["id"], change.handoff["tries"], change.handoff["requests"]) == (id, 0, 1)
    paste = change.project.next()
    assert paste["material"]
    assert paste["repair"]
    assert (
        "--- shop/store.py:7-11 (class Store:)\n    # Reads one row.\n    def get(self, key):"
        in paste["text"]
    )
    assert "def put" not in paste["text"]
    assert "sum(price(store, key) or 0" in paste["text"]
    assert "SAME chat" in change.status["next"][0]
    served = next(line for line in change.project.log() if line["event"] == "material_served")
    assert served["files"] == ["shop/store.py", "shop/prices.py", "shop/checkout.py", "cache.md"]

    change.reply(PASS)
    assert change.status["state"] == "gate"


@pytest.mark.parametrize(
    "written",
    [
        "NEED: shop/store.py:3-3",
        "- **NEED:** `shop/store.py:3-4` (to see the limit)",
        "1. NEED：store.py#L3-L3",
        "Need: a/shop/store.py lines 3 to 4",
        "I must see more first.\n\n```\nNEED: def LIMIT - is it inclusive?\n```",
        "NEED: LIMIT",
        "NEED: uses price NEED: definition of `store.LIMIT`",
        "<think>NEED: nothing.py</think>\nNEED: ./shop/store.py",
    ],
)
def test_a_request_is_read_as_chats_write_it(change, written):
    assert change.project.submit(written)["needs"]
    assert "LIMIT = 10" in change.text
    assert "nothing.py" not in change.text


def test_a_saved_request_is_served_once_and_the_reply_may_follow_in_the_same_file(change):
    path = change.drop("NEED: def get")
    assert change.status["taken"][0]["needs"] == ["def get"]
    assert (change.status["taken"], change.status["strays"]) == ([], [])
    assert change.project.submit(path.read_bytes())["already"]

    Path(change.handoff["material_path"]).unlink()
    assert "def get" in change.text

    path.write_text(path.read_text("utf-8") + change.wrap(PASS), encoding="utf-8")
    assert change.status["state"] == "gate"


def test_a_quote_from_the_material_is_placed_and_shown_to_the_author(change):
    ask(change, "def get")
    change.reply(OUTSIDE)

    point = change.point("BLOCK-1")
    assert (point["file"], point["line"], point["flags"]) == ("shop/store.py", 10, ["quote_outside"])
    assert "if key not in self.rows:" in change.text
    located = change.project.report()["findings"][0]
    assert (located["path"], located["line"]) == ("shop/store.py", 10)


def test_served_code_that_a_finding_names_is_shown_to_the_author_while_it_is_current(change):
    ask(change, "shop/prices.py", "shop/checkout.py", "shop/store.py")
    why = "Why: total() counts on None, and step_2 hides it."
    change.reply(f"{ANSWERS}BLOCK-1: A missing row raises\nQuote: .amount\n{why}\nVERDICT: revise")
    assert "or 0 for key in keys" in change.text
    assert "step_2 = 2" in change.text
    assert "class Store" not in change.text

    change.reply("BLOCK-1: fixed. Done.\n" + edit(".amount", ".amount_or_none", "shop/prices.py"))
    assert "or 0 for key in keys" in change.text
    assert "--- shop/prices.py:1-" not in change.text


def test_a_quote_from_a_file_that_was_never_shown_is_not_found(change):
    assert change.reply(OUTSIDE).point("BLOCK-1")["flags"] == ["quote_not_found"]


def test_the_author_and_the_check_can_ask_and_see_the_present_version(change):
    change.reply(ANSWERS + "BLOCK-1: A missing row raises\nQuote: .amount\nVERDICT: revise")
    assert "def total" in ask(change, "uses price")
    edit = (
        "SDP-EDIT: shop/prices.py\nstore.get(key).amount\nSDP-WITH\namount_of(store.get(key))\nSDP-EDIT-END"
    )
    change.reply(f"BLOCK-1: fixed. It checks now.\n{edit}")

    assert change.handoff["kind"] == "check"
    assert "amount_of(store.get(key))" in ask(change, "shop/prices.py")


def test_only_tracked_text_is_served(commit, repo, tmp_path):
    (tmp_path / "private.txt").write_text("hidden words", encoding="utf-8")
    (repo / "link.txt").symlink_to(tmp_path / "private.txt")
    commit({".gitignore": "local.env\n", "deploy/key.pem": KEY})
    commit({"link.txt": "hidden words", "shop/new.py": "x = 1\n"})
    (repo / "local.env").write_text("hidden words", encoding="utf-8")
    desk = Desk(sdp.review("shop/new.py", diff="HEAD~1", **THREE))

    outside = ["local.env", "../private.txt", str(tmp_path / "private.txt"), ".git/config", "link.txt"]
    text = ask(desk, *outside, "uses hidden", "deploy/key.pem:3-5")

    assert "hidden words" not in text
    assert "[core]" not in text
    assert "MIIEow" not in text
    assert "seems to hold a secret: deploy/key.pem" in text
    assert len(desk.project.log()[-1]["unserved"]) == 7


def test_the_person_can_give_what_git_does_not_track(change, tmp_path):
    (tmp_path / "rates.csv").write_text("EUR,1.1\n", encoding="utf-8")
    taken = change.project.submit(change.wrap("NEED: rates.csv"))
    assert "sdp add --context" in taken["notices"][-1]

    assert cli("add", "--context", tmp_path / "rates.csv").exit_code == 0
    assert change.project.next()["material"]
    assert "EUR,1.1" in change.text
    assert (change.handoff["requests"], change.status["version"]) == (1, 1)


def test_what_is_cut_or_missing_is_said_and_a_small_need_is_not_starved(commit):
    commit({"big.py": "".join(f"row_{n} = {n}\n" for n in range(1, 5001))})
    commit({"shop/new.py": "x = 1\n"})
    desk = Desk(sdp.review(diff="HEAD~1", **THREE, settings={"request_chars": 2000}))

    text = ask(desk, "big.py", "def put", "def nowhere", "big.py:9000-9001", "shop")

    assert len(text) < 2000 + 2000
    last = max(n for n in range(1, 5001) if f"row_{n} = {n}\n" in text)
    assert f"Not shown: big.py:{last + 1}-5000." in text
    assert "self.rows[key] = row" in text
    assert "## def nowhere\nNot found" in text
    assert "only 5000 lines" in text
    assert "shop/checkout.py" in text


def test_requests_are_limited_and_can_be_turned_off(change):
    assert "NEED:" in change.text
    assert "once more" in ask(change, "def get")
    assert "once more" not in ask(change, "def put")
    assert "No more material" in ask(change, "def total")

    off = Desk(sdp.review(diff="HEAD~1", **THREE, settings={"requests": 0}))
    assert "NEED:" not in off.text
    assert "self.rows" not in ask(off, "shop/store.py")


def test_work_with_nothing_beside_it_offers_no_request(desk):
    assert "NEED:" not in desk.text


def test_a_whole_reply_is_taken_even_if_it_also_asks(change):
    taken = change.project.submit(change.wrap("NEED: def get\n" + PASS))
    assert (taken["ok"], taken["needs"], change.status["state"]) == (True, [], "gate")


def test_points_beside_a_request_are_kept(change):
    taken = change.project.submit(change.wrap(ANSWERS + "BLOCK-1: A missing row raises\n\nNEED: def get"))
    assert taken["needs"] == ["def get"]
    assert "def get(self" in change.text
    assert "VERDICT" in change.text

    assert change.reply("VERDICT: revise").point("BLOCK-1")["title"] == "A missing row raises"


def test_a_need_line_in_the_work_asks_for_nothing_when_the_handoff_is_pasted_back(here):
    (here / "cache.md").write_text("# Plan\n\nNEED: cache.md\n", encoding="utf-8")
    desk = Desk.start()
    assert desk.project.validate(desk.text)["needs"] == []


def test_validate_changes_nothing(change):
    before = tree(change.dir)
    assert change.project.validate(change.wrap("NEED: def get"))["needs"] == ["def get"]
    assert tree(change.dir) == before


def test_the_command_says_what_was_asked_and_exits_with_0(change, repo):
    (repo.parent / "reply.md").write_text(change.wrap("NEED: def get\nNEED: gone.py"), encoding="utf-8")
    done = cli("submit", repo.parent / "reply.md")
    assert done.exit_code == 0
    assert "asks to see: def get; gone.py" in done.output
    assert "gone.py: There is no such file" in done.output
    assert "def get(self" in cli("next").stdout


def test_a_strangers_project_reaches_only_the_present_folder(repo, monkeypatch):
    monkeypatch.chdir(repo / "shop")
    shutil.copytree(sdp.review("prices.py", **THREE).dir, "workspace/theirs")
    text = ask(Desk(sdp.Project("workspace/theirs")), "cache.md", "def put")
    assert "ten minutes" not in text
    assert "self.rows[key] = row" in text


ASKING_MODEL = """
import re, sys
text = sys.stdin.buffer.read().decode()
open(sys.argv[1], "a", encoding="utf-8").write(text)
said = "VERDICT: pass" if "material for" in text and not sys.argv[2:] else "NEED: def put"
print(f"SDP-REPLY: {re.search('SDP-REPLY: ([0-9].+)', text)[1]}\\n{said}\\nSDP-END")
"""


def run_asking_model(project, tmp_path, *more):
    (tmp_path / "model.py").write_text(ASKING_MODEL, encoding="utf-8")
    route = f"cmd:{sys.executable} {tmp_path / 'model.py'} {tmp_path / 'seen.txt'} {' '.join(more)}"
    return sdp.run(project, seats={"reviewer": route})["state"], (tmp_path / "seen.txt").read_text("utf-8")


def test_a_route_is_served_by_itself_in_a_review_of_a_diff(repo, tmp_path):
    assert "a route gets it unasked" in cli("review", "--diff", "HEAD~1", "--dir", tmp_path / "said").output
    state, seen = run_asking_model(sdp.review(diff="HEAD~1", once=True), tmp_path)
    assert state == "gate"
    assert "self.rows[key] = row" in seen


def test_a_route_gets_only_the_context_in_any_other_review(repo, tmp_path):
    project = sdp.review("shop/prices.py", once=True)
    ask(Desk(project), "def get")  # by paste, before the route takes over
    state, seen = run_asking_model(project, tmp_path)
    assert state == "gate"
    assert "self.rows" not in seen
    assert "only the person can give more" in seen


def test_a_route_that_only_ever_asks_is_given_up(repo, tmp_path):
    project = sdp.review(diff="HEAD~1", once=True)
    with pytest.raises(sdp.RouteError, match="ask"):
        run_asking_model(project, tmp_path, "always")
    assert project.status()["state"] == "waiting"
