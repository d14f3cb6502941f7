"""What ships beside the code: the recordings, the example, the generated docs and the wheel."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

import sdp
from tests.support import ROOT, cli, cli_json, tree

MODES = ["full", "lite", "same-model"]
RECORDINGS = ROOT / "sdp/demo/recordings"


@pytest.mark.parametrize("mode", MODES)
def test_the_review_demo_says_that_it_is_recorded_and_plays_to_its_gate_and_can_be_applied(here, mode):
    result = cli("demo", "--mode", mode)
    assert "recorded" in result.stderr
    project = sdp.Project()
    assert project.status()["state"] == "gate"
    assert tree(project.dir / "dialogue/judged") == tree(RECORDINGS / "review" / mode)
    project.approve("final", waive=project.gate()["blocking"], note="A test.")
    assert project.apply()["written"] == [str(project.dir / "files/webhooks.md")]


def test_a_mode_with_no_recording_is_refused_before_anything_is_made(here):
    result = cli("demo", "--flow", "delivery", "--mode", "lite")
    assert (result.exit_code, "with: full" in result.stderr, (here / "workspace").exists()) == (
        2,
        True,
        False,
    )


def test_after_a_demo_is_sent_back_the_next_handoff_is_yours_to_paste(here):
    sdp.play_demo().reject("final", note="Shorter.")
    result = cli("run")
    assert (result.exit_code, "Next: Paste" in result.stdout) == (3, True)


@pytest.mark.parametrize("mode", MODES)
def test_the_research_demo_stops_at_exactly_the_five_gates_and_then_ends(here, mode):
    status = cli_json("demo", "--flow", "research", "--mode", mode, "--autopilot")
    project, stops = sdp.Project(), []
    while status["state"] == "gate":
        view = project.gate()
        stops.append(view["id"])
        pick = re.findall(r"--pick (\S+?)`", status["next"][0])
        project.approve(view["id"], pick=pick, waive=view["blocking"], note="A test.")
        status = cli_json("run")
    assert (stops, status["state"]) == (["ideas", "novelty", "architecture", "experiment", "verdict"], "done")
    assert "Novelty risk: unknown" in project.report()["markdown"]


@pytest.mark.parametrize("mode", MODES)
def test_the_research_demos_results_are_what_its_experiment_prints(mode):
    folder = RECORDINGS / "research" / mode
    done = subprocess.run(
        [sys.executable, ROOT / f"scripts/experiments/{mode}.py"], capture_output=True, check=True
    )
    assert done.stdout.decode().replace("\r\n", "\n") == (folder / "files/results.md").read_text("utf-8")


def test_the_example_stands_at_its_gate_with_a_refused_reply_and_its_repair(here):
    project = sdp.Project(shutil.copytree(ROOT / "workspace-example", here / "example"))
    assert (project.doctor(), project.status()["state"], project.status()["strays"]) == ([], "gate", [])
    assert [line["event"] for line in project.log()].count("reply_refused") == 1
    assert tree(project.dir / "dialogue/judged") == tree(RECORDINGS / "review/full")
    assert (project.dir / "report.md").read_text("utf-8") == project.report()["markdown"]


def test_the_command_reference_is_that_of_todays_commands(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/make-docs", tmp_path / "commands.md"], check=True)
    assert (tmp_path / "commands.md").read_text("utf-8") == (ROOT / "docs/commands.md").read_text("utf-8")


def test_the_library_page_names_all_of_the_public_api():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    methods = [name for name in vars(sdp.Project) if not name.startswith("_")]
    names = [name for name in sdp.__all__ if getattr(sdp, name) and not name.startswith("_")]
    assert [name for name in (*names, *methods) if not re.search(rf"`{name}\b", page)] == []


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_docs_leads_somewhere():
    broken = []
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"), ROOT / "workspace-example/README.md"):
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_the_demo_plays_from_a_wheel_with_no_checkout_in_sight(here, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("sdp_protocol-*.whl"))).extractall(tmp_path / "site")
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); import sdp; from sdp.resources import data_dir;"
        "print(sdp.play_demo().status()['state'], data_dir('templates'), data_dir('schemas'), sep='\\n')"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, tmp_path / "site"], capture_output=True, text=True, check=True
    )
    data = tmp_path / "site/sdp/_data"
    assert done.stdout.splitlines() == ["gate", str(data / "templates"), str(data / "schemas")]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_projects_workflow():
    done = subprocess.run(["actionlint", ROOT / ".github/workflows/test.yml"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_pre_commit_hook_stops_a_forbidden_term_as_the_docs_set_it_up(here):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    config = re.search(r"```yaml\n(repos:.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)[1]
    [use] = yaml.safe_load(config)["repos"][0]["hooks"]
    program, *words = [*hook["entry"].split(), *use["args"]]
    assert (program, use["id"]) == ("sdp", hook["id"])
    (here / "forbidden.yaml").write_text("- Globex\n", encoding="utf-8")
    (here / "offer.md").write_text("For Globex.\n", encoding="utf-8")
    assert [cli(*words, name).exit_code for name in ("cache.md", "offer.md")] == [0, 1]
