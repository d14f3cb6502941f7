import shutil
import subprocess

import pytest

import sdp
from sdp import IllegalMove, InputError, Project
from tests.support import DESIGN, REBUT, REJECT_SUGGESTION, RESOLVED, REVIEW, THREE, Desk, edit

FIXED = DESIGN.replace("delete the key, then commit", "commit, then delete the key")
KEY = "sk-ant-" + "api03-" + "Zq8Lm2Xv7Rt4Bn9Kd3Wp6Hs1Fy5Jc0Ga" * 2


def approved(desk):
    desk.reply(REVIEW, REBUT, RESOLVED).project.approve("final")
    return desk


def test_the_person_as_author_names_the_three_fixes_their_file_and_answers(here):
    desk = Desk.start(three=False, author="me")
    assert (desk.status["state"], len(desk.status["next"])) == ("needs_input", 3)
    for kind in ("risk", "question", "focus"):
        desk.project.answer(kind, f"My {kind}.")
    desk.reply(REVIEW)
    assert (desk.status["state"], desk.status["handoffs"]) == ("needs_input", [])
    with pytest.raises(IllegalMove, match="work is the same"):
        desk.project.answer("BLOCK-1", "fixed")
    (here / "cache.md").write_text(FIXED, encoding="utf-8")
    desk.project.answer("BLOCK-1", "fixed. The commit comes first.")
    desk.project.answer("SUGGEST-1", "rejected. The runbook owns it")
    assert "+On a price change we commit" in desk.text
    desk.reply(RESOLVED).project.approve("final")
    assert desk.project.apply()["written"] == []


@pytest.mark.parametrize(
    ("point", "text", "cause"),
    [
        ("BLOCK-1", "rejected. It is fine.", "cannot be rejected"),
        ("BLOCK-1", "partly fixed", "status word"),
        ("BLOCK-1", "fixed in part", "status word"),
        ("BLOCK-1", "disputed", "needs a reason"),
        ("BLOCK-7", "fixed", "no point BLOCK-7"),
    ],
)
def test_a_person_is_held_to_the_same_rules(here, point, text, cause):
    desk = Desk.start(author="me").reply(REVIEW)
    with pytest.raises(sdp.SdpError, match=cause):
        desk.project.answer(point, text)


def test_a_person_cannot_answer_for_the_reviewer(desk):
    desk.reply(REVIEW, REBUT).project.answer("BLOCK-1", "resolved. Looks right to me.")
    assert (desk.point("BLOCK-1")["state"], desk.handoff["must_answer"]) == ("fixed", ["BLOCK-1"])


def test_fixed_with_no_edit_is_taken_once_the_user_has_changed_the_file(desk, here):
    desk.reply(REVIEW)
    assert desk.refused("BLOCK-1: fixed. Swap the steps.\n" + REJECT_SUGGESTION) == ["unchanged_work"]
    (here / "cache.md").write_text(FIXED, encoding="utf-8")
    assert (desk.handoff["kind"], desk.project.work()["files"]["cache.md"]) == ("check", FIXED)


def test_where_both_sides_changed_a_file_add_keeps_both_and_wastes_no_paste(desk, here):
    desk.reply(REVIEW)
    (here / "cache.md").write_text(DESIGN.replace("ten", "five"), encoding="utf-8")
    assert desk.refused(REBUT) == ["work_conflict"]
    assert "sdp add" in desk.status["next"][0]
    desk.project.add("cache.md")
    assert (desk.handoff["kind"], desk.project.work()["files"]) == (
        "check",
        {"cache.md": FIXED.replace("ten", "five")},
    )


def test_apply_waits_for_approval_refuses_a_changed_file_and_can_be_repeated(desk, here):
    with pytest.raises(IllegalMove, match="not approved"):
        desk.project.apply()
    approved(desk)
    (here / "cache.md").write_text("Mine.\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"cache\.md"):
        desk.project.apply()
    desk.project.apply(to="out")
    assert (here / "out/cache.md").read_text("utf-8") == FIXED
    desk.project.apply(force=True)
    assert (desk.dir / "backup/1/cache.md").read_text("utf-8") == "Mine.\n"
    assert desk.project.apply()["written"] == []


def test_the_work_goes_back_in_its_own_encoding_and_line_ends(here):
    title = "# 价格缓存的设计说明，以及写入顺序的问题\n"
    (here / "cache.md").write_bytes((title + DESIGN).replace("\n", "\r\n").encode("gbk"))
    approved(Desk.start()).project.apply()
    assert (here / "cache.md").read_bytes() == (title + FIXED).replace("\n", "\r\n").encode("gbk")


def test_a_project_that_moved_with_its_files_applies_to_them_there(desk, here, tmp_path, monkeypatch):
    approved(desk)
    clone = shutil.copytree(here, tmp_path / "clone")
    for path in clone.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.chdir(clone)
    assert Project().doctor() == []
    Project().apply()
    assert ((clone / "cache.md").read_text("utf-8"), (here / "cache.md").read_text("utf-8")) == (
        FIXED,
        DESIGN,
    )


def test_a_project_that_moved_alone_still_finds_the_files(desk, here, tmp_path):
    moved = approved(desk).dir.rename(tmp_path / "elsewhere")
    Project(moved).apply()
    assert (here / "cache.md").read_text("utf-8") == FIXED


def test_a_project_from_elsewhere_reaches_no_file_outside_the_present_folder(here, tmp_path, monkeypatch):
    desk = approved(Desk(sdp.review("cache.md", dir=tmp_path / "first", **THREE)))
    copy = shutil.copytree(desk.dir, tmp_path / "copy")
    monkeypatch.chdir(copy)
    with pytest.raises(InputError, match="started elsewhere"):
        Project().apply()
    assert (here / "cache.md").read_text("utf-8") == DESIGN


def test_a_diff_is_shown_as_hunks_and_its_fix_goes_back_into_the_file(here):
    filler = "".join(f"Line {n}.\n" for n in range(200))
    (here / "cache.md").write_text(filler, encoding="utf-8")
    for args in (["init", "-qb", "main"], ["add", "."], ["commit", "-qm", "x"], ["switch", "-qc", "topic"]):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *args], check=True)
    (here / "cache.md").write_text(filler + DESIGN, encoding="utf-8")
    desk = Desk(sdp.review(diff="main", **THREE))
    assert desk.dir.name == "topic"
    assert "+## Writes" in desk.text
    assert "Line 3.\n" not in desk.text
    approved(desk).project.apply()
    assert (here / "cache.md").read_text("utf-8") == filler + FIXED


@pytest.mark.parametrize("quoted", [True, False])
def test_fixed_in_a_docx_waits_for_the_persons_new_file(here, quoted):
    docx = pytest.importorskip("docx")

    def save(text):
        document = docx.Document()
        document.add_paragraph(text)
        document.save(here / "cache.docx")

    save(DESIGN)
    assert "SDP-EDIT" in Desk.start("cache.docx").reply(REVIEW).text
    (here / "notes.md").write_text("A note.\n", encoding="utf-8")
    desk = Desk.start("cache.docx", "notes.md").reply(REVIEW if quoted else REVIEW.replace("Quote", "Why"))
    desk.reply("BLOCK-1: fixed. Commit first.\n" + REJECT_SUGGESTION + edit("A note.", "Two.", "notes.md"))
    assert desk.status["state"] == "needs_input"
    save(FIXED) if quoted else desk.project.add("cache.docx")
    assert desk.handoff["kind"] == "check"


def test_a_secret_stops_the_start_by_file_and_line_unless_allowed(here):
    (here / "cache.md").write_text(f"{DESIGN}key = {KEY}\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"cache\.md:8") as caught:
        Desk.start()
    assert KEY not in str(caught.value)
    assert not (here / "workspace").exists()
    assert KEY in Desk.start(allow_secrets=True).text


def test_a_secret_that_comes_later_holds_the_handoff_back(desk, here):
    (here / "env.md").write_text(f"key = {KEY}\n", encoding="utf-8")
    desk.project.add("env.md")
    assert desk.status["state"] == "needs_input"
    assert "env.md:1" in desk.status["next"][0]
    assert not list((desk.dir / "dialogue").glob("*.md"))
    desk.project.set({"allow_secrets": "on"})
    assert KEY in desk.text


def test_adding_your_changed_file_keeps_the_replies_edits_each_time(desk, here):
    desk.reply(REVIEW, REBUT, RESOLVED)
    for mine in ("Extra.\n" + DESIGN, "Extra.\n" + DESIGN.replace("ten", "five")):
        (here / "cache.md").write_text(mine, encoding="utf-8")
        desk.project.add("cache.md")
    desk.project.approve("final")
    desk.project.apply()
    assert (here / "cache.md").read_text("utf-8") == "Extra.\n" + FIXED.replace("ten", "five")


def test_where_you_changed_the_lines_of_a_fix_add_refuses_or_reopens_the_finding(desk, here):
    desk.reply(REVIEW, REBUT, RESOLVED)
    (here / "cache.md").write_text(DESIGN.replace("On a price", "On any price"), encoding="utf-8")
    with pytest.raises(InputError, match="cannot be merged"):
        desk.project.add("cache.md")
    desk.project.add("cache.md", replace=True)
    assert (desk.project.gate()["blocking"], desk.status["verdict"]) == (["BLOCK-1"], "revise")
