"""An upload replaces or asks, and never doubles, drops or writes over a file of the person's own."""

import base64

import pytest

import sdp
from tests.delivery.scenes import Job
from tests.puppet import fill
from tests.support import DESIGN, PASS, REBUT, RESOLVED, REVIEW, Desk, tree
from tests.tracked import word

POINTS = {"risk": "Stale prices.", "question": "Is one region enough?", "focus": "The write order."}


def uploads(*files):
    return {
        f"{at}/{name}": base64.b64encode(data if type(data) is bytes else data.encode()).decode()
        for at, (name, data) in enumerate(files)
    }


def work(web, key):
    return web.get(f"/{key}/work").data["files"]


@pytest.mark.parametrize("flow", ["review", "research", "debate", "delivery"])
@pytest.mark.parametrize("name", ["rise.csv", "load.md", "cache.md"])
def test_an_upload_under_its_old_name_replaces_the_old_one(here, web, flow, name):
    brief = "" if flow == "review" else "Is it fast?"
    key = web.post("", flow=flow, brief=brief, uploads=uploads((name, "first\n"))).data["key"]
    for text in ("second\n", "third\n"):
        assert web.post(f"/{key}/add", uploads=uploads((name, text))).status == 200
        assert [*work(web, key).values()] == [text]
    assert (here / "cache.md").read_text("utf-8") == DESIGN


@pytest.mark.parametrize("began_as", ["path", "upload"])
def test_a_docx_under_its_old_name_replaces_the_old_one(here, web, began_as):
    versions = []
    for text in ("First.", "Second.", "Third."):
        word.save(word.p(text), name="plan.docx")
        versions.append((here / "plan.docx").read_bytes())
    (here / "plan.docx").write_bytes(versions[0])
    if began_as == "upload":
        (here / "plan.docx").unlink()
    began = (
        {"paths": ["plan.docx"]} if began_as == "path" else {"uploads": uploads(("plan.docx", versions[0]))}
    )
    web.post("", **began)

    for data, text in zip(versions[1:], ("Second.", "Third."), strict=True):
        assert web.post("/plan/add", uploads=uploads(("plan.docx", data))).status == 200
        assert {name: held.strip() for name, held in work(web, "plan").items()} == {"plan.docx": text}
    assert began_as == "upload" or (here / "plan.docx").read_bytes() == versions[0]


def test_an_upload_replaces_the_work_and_not_the_persons_own_file(here, desk, web):
    before = tree(here).keys()
    assert web.post("/cache/add", uploads=uploads(("cache.md", "New.\n"))).status == 200
    assert work(web, "cache") == {"cache.md": "New.\n"}
    assert (here / "cache.md").read_text("utf-8") == DESIGN
    assert all(name.startswith("workspace/") for name in tree(here).keys() - before)


def test_a_copy_that_the_person_has_edited_is_theirs(here, web):
    web.post("", uploads=uploads(("load.md", "first\n")))
    (here / "load.md").write_text("mine\n", encoding="utf-8")
    web.post("/load/add", uploads=uploads(("load.md", "second\n")))
    assert (here / "load.md").read_text("utf-8") == "mine\n"
    assert work(web, "load") == {"load.md": "second\n"}


def test_two_files_of_one_name_both_come_and_a_third_must_say_which_it_replaces(web):
    key = web.post("", uploads=uploads(("README.md", "x\n"), ("README.md", "y\n"))).data["key"]
    assert work(web, key) == {"README.md": "x\n", "README-2.md": "y\n"}

    third = uploads(("README.md", "z\n"))
    assert web.post(f"/{key}/add", uploads=third).status == 400
    web.post(f"/{key}/add", uploads=third, instead={"0/README.md": "README-2.md"})
    assert work(web, key) == {"README.md": "x\n", "README-2.md": "z\n"}


def test_a_refused_upload_leaves_the_old_copy(here, web):
    web.post("", uploads=uploads(("load.md", "first\n")))
    before = tree(here)
    assert web.post("/load/add", uploads=uploads(("load.md", ""), ("more.md", "More.\n"))).status == 400
    assert tree(here) == before


@pytest.mark.parametrize(("action", "fields"), [("add", {"paths": [""]}), ("take_changes", {})])
def test_nothing_chosen_does_not_end_the_wait_for_results(web, action, fields):
    project = sdp.init("sums", brief="Rounding error", from_stage="experiment", settings={"mode": "lite"})
    while (state := project.status()["state"]) != "needs_input":
        project.approve(project.gate()["id"]) if state == "gate" else project.submit(
            fill(project.next()["text"])
        )
    assert web.post(f"/sums/{action}", **fields).status == 400
    assert web.get("/sums").data["offers"]["wanted"]["results"]


def test_the_approved_work_is_downloaded_as_the_file_was_saved(here, web):
    web.post(
        "", uploads=uploads(("cache.md", (DESIGN + "é\n").replace("\n", "\r\n").encode("utf-16"))), **POINTS
    )
    desk = Desk(sdp.Project())
    desk.reply(REVIEW, REBUT.replace("cache.md", "cache-2.md"), RESOLVED).project.approve("final")

    fixed = (DESIGN + "é\n").replace("delete the key, then commit", "commit, then delete the key")
    given = web.get("/cache-2/download/work?name=cache-2.md").body
    assert given == fixed.replace("\n", "\r\n").encode("utf-16")


def test_a_new_upload_is_reviewed_again(web):
    web.post("", uploads=uploads(("load.md", "first\n")), **POINTS)
    desk = Desk(sdp.Project())
    desk.reply(PASS).project.approve("final")
    assert web.post("/load/again").data["changed"] is False
    assert web.post("/load/again", uploads=uploads(("load.md", "second\n"))).data["changed"]
    assert "+second" in desk.text


def test_files_that_are_read_once_are_left_nowhere(here, web):
    terms = {"uploads": uploads(("forbidden.txt", "Project Falcon\n"))}
    web.post("", flow="delivery", brief="Van", terms_files=terms)
    assert [term["text"] for term in web.get("/van/deliverable").data["terms"]] == ["Project Falcon"]
    assert sorted(path.name for path in here.iterdir()) == ["cache.md", "workspace"]

    refused = web.post("", flow="debate", brief="Why?", team_file={"uploads": uploads(("team.yaml", "3"))})
    assert refused.data["error"]["cause"].startswith("team.yaml:1: ")


@pytest.mark.parametrize("name", ["PROJECT_STATE.yaml", "../../cache.md", "snapshot/../log.jsonl", ""])
def test_only_listed_files_are_given_or_taken(web, name):
    Job.begin()
    for kind in ("work", "written"):
        assert web.get(f"/van/download/{kind}?name={name}").status == 400
    assert web.post("/van/attach", name=name, uploads=uploads(("deck.pptx", "x"))).status in (400, 409)


def test_a_project_takes_the_name_that_it_is_given_and_says_when_ones_own_file_is_behind(web):
    assert web.post("", paths=["cache.md"], name="My cache", **POINTS).data["key"] == "my-cache"
    assert not web.get("/my-cache").data["offers"]["files"][0]["unwritten"]
    web.post("/my-cache/add", uploads=uploads(("cache.md", "New.\n")))
    assert web.get("/my-cache").data["offers"]["files"][0]["unwritten"]
    Desk(sdp.Project()).reply(PASS).project.approve("final")
    web.post("/my-cache/apply")
    assert not web.get("/my-cache").data["offers"]["files"][0]["unwritten"]


def test_results_are_added_later_and_replaced_after_going_back(web):
    def go_on(to):
        while (status := project.status())["state"] != "needs_input":
            if status["state"] == "waiting":
                project.submit(fill(project.next()["text"]))
            elif (gate := project.gate()["id"]) == to:
                return
            else:
                project.approve(gate)

    project = sdp.init("sums", brief="Rounding error", from_stage="experiment", settings={"mode": "lite"})
    go_on("")
    web.post("/sums/add", uploads=uploads(("rise.csv", "1\n")))
    web.post("/sums/add", uploads=uploads(("fall.csv", "2\n")))
    go_on("draft")
    project.reject("draft", back_to="experiment", note="Run it again.")
    go_on("draft")
    assert web.post("/sums/add", uploads=uploads(("rise.csv", "3\n"))).status == 200
    tables = {name: text for name, text in work(web, "sums").items() if name.endswith(".csv")}
    assert tables == {"rise.csv": "3\n", "fall.csv": "2\n"}


def test_uploads_come_as_one_version_or_not_at_all(here, web):
    (here / "load.md").write_text("first\n", encoding="utf-8")
    desk = Desk.start("cache.md", "load.md")
    before = tree(here)
    assert web.post("/cache/add", uploads=uploads(("new.md", "New.\n"), ("load.md", b"\0\1\2"))).status == 400
    assert tree(here) == before

    web.post(
        "/cache/add", uploads=uploads(("cache.md", DESIGN), ("load.md", "second\n"), ("new.md", "New.\n"))
    )
    assert desk.status["version"] == 2
    assert work(web, "cache") == {"cache.md": DESIGN, "load.md": "second\n", "new.md": "New.\n"}


@pytest.mark.parametrize("made_from", ["original", "download"])
def test_an_upload_in_place_of_ones_own_file_keeps_the_replies_edits(desk, web, made_from):
    desk.reply(REVIEW, REBUT)
    fixed = work(web, "cache")["cache.md"]
    for minutes in ("five", "two"):
        text = (DESIGN if made_from == "original" else fixed).replace("ten", minutes)
        assert web.post("/cache/add", uploads=uploads(("cache.md", text))).status == 200
        assert work(web, "cache") == {"cache.md": fixed.replace("ten", minutes)}


def test_an_upload_that_clashes_with_a_fix_asks_and_then_reopens_its_finding(desk, web):
    desk.reply(REVIEW, REBUT, RESOLVED)
    mine = uploads(("cache.md", text := DESIGN.replace("delete the key", "drop the entry")))
    assert "Download the file" in web.post("/cache/add", uploads=mine).data["error"]["next_step"]
    web.post("/cache/add", uploads=mine, replace=True)
    assert work(web, "cache") == {"cache.md": text}
    assert desk.point("BLOCK-1")["state"] == "unresolved"
