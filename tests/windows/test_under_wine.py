"""sdp on Windows Python. Each command runs under Wine; the checks look at its files from Linux."""

import re
import signal
import subprocess
import time

import pytest
from mcp import StdioServerParameters

from tests.mcp_server.host import Reviewer, connected, until
from tests.real_agents.mock import serving
from tests.support import DESIGN, REBUT, RESOLVED, REVIEW, tree
from tests.web.client import Client
from tests.windows.wine import windows_path

THREE = ("--risk", "Stale prices.", "--question", "Is one region enough?", "--focus", "The write order.")
HOLD_FILE = "import sys; file = open(sys.argv[1]); print('held', flush=True); input()"
HOLD_CLIPBOARD = """
import ctypes
window = ctypes.windll.user32.GetDesktopWindow()  # with no display, none can be made
assert ctypes.windll.user32.OpenClipboard(window)
print("held", flush=True)
input()
ctypes.windll.user32.CloseClipboard()
"""
LEAVE_MARK = "open('ran.txt', 'w')"


def save_reply(wine, here, body, encoding="utf-8"):
    handoff = wine.json("status")["handoffs"][0]
    text = f"SDP-REPLY: {handoff['id']}\n{body}\nSDP-END\n".replace("\n", "\r\n")
    (here / "reply.txt").write_bytes(text.encode(encoding))


def reach_gate(wine, here):
    wine.sdp("review", "cache.md", *THREE)
    for body, encoding in ((REVIEW, "utf-16"), (REBUT, "utf-8-sig"), (RESOLVED, "cp1252")):
        save_reply(wine, here, body, encoding)
        wine.sdp("submit", "reply.txt")


def route_to(reviewer, wine):
    return f'reviewer=cmd:"{windows_path(wine.python)}" "{windows_path(reviewer.folder / "reviewer.py")}"'


def line_with(stream, words):
    return next(line for line in stream if words in line)


def press_ctrl_c(process):
    process.send_signal(signal.SIGINT)  # Wine hands it on as the console's Ctrl-C
    said = process.communicate(timeout=60)[1]
    assert "Traceback" not in said
    return process.returncode


def test_a_review_is_applied_with_the_files_line_ends_once_no_other_program_holds_it(wine, here):
    (here / "cache.md").write_bytes(DESIGN.replace("\n", "\r\n").encode())
    reach_gate(wine, here)
    assert wine.on_terminal("approve", "final", after="[y/N]", keys="y\r") == 0
    holder = wine.start_python("-c", HOLD_FILE, "cache.md")
    line_with(holder.stdout, "held")
    said = wine.sdp("apply", status=2)
    holder.communicate("\n")
    assert ("another program has it open" in said, "permissions" in said) == (True, False)

    wine.sdp("apply")
    fixed = DESIGN.replace("delete the key, then commit", "commit, then delete the key")
    assert (here / "cache.md").read_bytes() == fixed.replace("\n", "\r\n").encode()


def test_a_note_keeps_its_variables_and_wildcards_and_a_path_has_its_own_expanded(wine, here, monkeypatch):
    monkeypatch.setenv("MY_KEY", "made-up-key-0123456789")
    (here / "second.md").write_text("More.\n", encoding="utf-8")
    wine.sdp("review", "*.md", *THREE)
    wine.sdp("note", "Never", "print", "%MY_KEY%", "$MY_KEY", "*.md", "~")
    handoff = wine.sdp("next")
    assert ("Never print %MY_KEY% $MY_KEY *.md ~" in handoff, "More." in handoff) == (True, True)


def test_chinese_goes_through_a_pipe_and_a_hint_has_windows_quotes(wine, here):
    (here / "价格 缓存.md").write_text(DESIGN, encoding="utf-8")
    said = wine.sdp("review", "价格 缓存.md", "--dir", "我的 评审", *THREE)
    assert 'sdp -C "我的 评审"' in said
    assert "??" not in said


def test_a_diff_is_reviewed_from_the_first_file_on_and_no_git_of_the_repositorys_is_run(wine, here):
    subprocess.run(["git", "init", "-q"], check=True)
    (here / ".git/info/exclude").write_text("git.exe\nworkspace\n", encoding="utf-8")
    wine.make_exe(here / "git.exe", LEAVE_MARK)
    wine.sdp("review", "--diff", "HEAD", "--dir", "workspace/first", *THREE)
    assert "delete the key" in wine.sdp("-C", "workspace/first", "next")

    for args in (["add", "cache.md"], ["commit", "-q", "-m", "Begin"]):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@t", *args], check=True)
    (here / "src").mkdir()
    (here / "src/new.py").write_text("TTL = 600\n", encoding="utf-8")
    before = tree(here / ".git")
    wine.sdp("review", "--diff", "HEAD", "--dir", "workspace/second", *THREE)
    assert tree(here / ".git") == before
    handoff = wine.sdp("-C", "workspace/second", "next")
    assert ("src/new.py" in handoff, "delete the key" in handoff) == (True, False)
    assert not (here / "ran.txt").exists()


def test_an_agent_comes_from_the_path_and_never_from_the_reviewed_folder(wine, here, tmp_path):
    (here / "llm.cmd").write_text(f"@echo x > {windows_path(here / 'ran.txt')}\r\n", encoding="utf-8")
    said = wine.sdp("review", "cache.md", "--once", "--seat", "reviewer=cli:llm", *THREE, status=5)
    assert "`llm` is not on the PATH" in said

    script = windows_path(Reviewer(tmp_path / "reviewer").folder / "reviewer.py")
    shim = wine.programs / "llm.cmd"  # as npm installs a command
    shim.write_text(f'@python "{script}" %*\r\n', encoding="utf-8")
    try:
        wine.sdp("run", "--seat", "reviewer=cli:llm", status=4)
    finally:
        shim.unlink()
    assert (wine.json("status")["verdict"], (here / "ran.txt").exists()) == ("revise", False)


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_an_api_route_brings_a_review(wine, here, monkeypatch, provider):
    with serving() as mock:
        monkeypatch.setenv(f"{provider.upper()}_BASE_URL", mock.url + "/v1" * (provider == "openai"))
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", "made-up-key")
        wine.sdp("review", "cache.md", "--once", "--seat", f"reviewer=api:{provider}/m", *THREE, status=1)
    [request] = mock.requests
    assert (request.key, request.has("delete the key, then commit")) == ("made-up-key", True)


def test_the_page_serves_the_project_and_stops_at_ctrl_c(wine, here):
    wine.sdp("review", "cache.md", *THREE)
    process = wine.start("ui", "--no-open")
    web = Client(process.stdout.readline().strip())
    [project] = web.get().data["projects"]
    assert "delete the key" in web.get(f"/{project['key']}/work").text
    assert press_ctrl_c(process) == 0


def test_an_agent_takes_a_review_to_the_gate_over_mcp(wine, here, tmp_path):
    route = route_to(Reviewer(tmp_path / "reviewer"), wine)
    launch = 'exec wine "$@" 2> >(cat >&2)'  # Wine takes no plain file for stderr
    args = ["-c", launch, "wine", str(wine.python), "-P", "-m", "sdp", "mcp", "--seat", route]
    with connected(
        StdioServerParameters(command="bash", args=args, cwd=here, env=wine.environment())
    ) as host:
        host.start()
        host.run()
        assert host.reply(REBUT)["ok"]
        host.run()
        assert host("gate")["verdict"] == "pass"


def test_ctrl_c_ends_the_reviewer_and_the_next_run_goes_on(wine, here, tmp_path):
    reviewer = Reviewer(tmp_path / "reviewer")
    reviewer.hold.touch()
    wine.sdp("review", "cache.md", *THREE)
    process = wine.start("run", "--seat", route_to(reviewer, wine))
    until(lambda: reviewer.calls)
    assert press_ctrl_c(process) == 130

    probe = f"import ctypes; print(ctypes.windll.kernel32.OpenProcess(0x1000, 0, {reviewer.calls[0][0]}))"
    assert wine.start_python("-c", probe).communicate()[0].strip() == "0"
    reviewer.hold.unlink()
    wine.sdp("run", "--seat", route_to(reviewer, wine), status=3)
    assert wine.json("status")["verdict"] == "revise"


def test_a_clipboard_that_is_busy_for_a_while_is_used_once_it_is_free(wine, here):
    wine.sdp("review", "cache.md", *THREE)
    holder = wine.start_python("-c", HOLD_CLIPBOARD)
    line_with(holder.stdout, "held")
    watch = wine.start("watch", "--clipboard")
    line_with(watch.stderr, "clipboard")
    time.sleep(2)
    print(file=holder.stdin, flush=True)  # its output stays open, in the desktop that it started
    id = re.search(r"Copied (\S+)\.", line_with(watch.stderr, "Copied"))[1]
    paste = wine.start_python("-X", "utf8", "-c", "import pyperclip; print(pyperclip.paste())")
    assert f"SDP-REPLY: {id}" in paste.communicate()[0]
    assert press_ctrl_c(watch) == 0
