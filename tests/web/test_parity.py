"""Whatever a person can do at the terminal in a project, they can do on the page, or are told why not."""

import re

import click
import pytest

from sdp.cli.main import COMMANDS, main
from sdp.messages import entry
from tests.messages.test_tables import codes, on_page
from tests.web.test_static import SCRIPTS, WORDS

TABLE = SCRIPTS["js/controls/table.js"].partition("CONTROLS = {")[2]
CONTROLS = set(re.findall(r"^  (\w+)[:,]", TABLE, re.M))

# A command or an option, with its control, or with the key of its field's words. An option that stands
# alone means the same in every command that has it.
ON_THE_PAGE = """
review start  --diff start.diff  --commit start.diff.hint  --exclude start.exclude  --purpose start.purpose
  --context start.context  --risk exposed.risk.ask  --question exposed.question.ask  --focus exposed.focus.ask
  --reviewer start.reviewers  --import way.imported  --once way.once  --again again  --panel way.panel
init start  --brief start.brief  --flow start.flow  --input start.inputs  --from start.from  --team start.team
  --criteria start.criteria  --lessons start.lessons  --dir start.name  --mode mode.title  --lang lang:zh
  --constraint start.constraints  --author start.author  --autopilot start.autopilot  --author-model start.tab
  --reviewer-model start.tab  --allow-secrets start.allow_secrets  --rubric rubric  --set start.settings
  --encoding files.encoding  --tex-comments files.tex_comments
demo start.demo  status desk  next desk  --copy desk.copy  --part desk.copy_part  next--to desk.several
submit reply.hand_in  validate reply.complete  --paste reply.title  submit--to desk.several
  validate--to desk.several
approve approve  --pick decide.picks  --waive decide.waivers  --note decide.note
reject reject  --back-to back_to  --extend extend  --check-only check_only  --abandon abandon
apply apply  apply--to apply.to  --merge merge  apply--force force  --utf8 utf8
answer go_through  add add  add--as files.replaces  --replace files.drop_edits  add--context add_context
test--skip skip_tests  mode mode  autopilot set  set set  note note  undo undo
ask ask  skip skip  --reason skip.reason  unjoin unjoin
seat seat  run run  watch run  --seat run  --only run.hint  --max-requests run.most  --max-tokens run.tokens
team team  --expertise team.expertise  --style team.style  --hats team.hats  team--seat team.seat
  --tools team.tools  say say  search search  --member search.in  --limit search.more
forbid forbid  --term forbid.terms  --pattern forbid.patterns  --terms forbid.file  --remove forbid.remove
scan scan  check scan  check--file scan.files  --section scan.sections
snapshot files.draft  snapshot--to files.draft  --verify result.verified
show show  diff diff  log log  --last log.title  doctor doctor  --restore restore
report report  --format report.formats  report--file files.commented  report--to files.commented
"""
RUNS_CODE = "whoever has the page's address could then run any program"
NO_PROJECT = "it acts in no project"
NOT_ON_THE_PAGE = {
    **dict.fromkeys(["test", "review--test", "prove", "answer--command"], RUNS_CODE),
    **dict.fromkeys(["read", "mcp", "skill", "completion", "ui"], NO_PROJECT),
    "--json": "it is for programs",
    "--posted": "it is for a job that posts to GitHub, which the page does not do",
    "-C": "the list of projects chooses one",
    "--peek": "the page takes replies in as they come",
    "--poll": "the page's loop looks at the folder every two seconds anyway",
    "--clipboard": "a browser reads the clipboard only when the person pastes",
}
# Actions of messages that have no control: the page runs no code, and sets up no program.
AT_THE_TERMINAL = {"test", "prove", "install"}


def places():
    words = ON_THE_PAGE.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def test_each_command_and_option_has_a_control_or_a_reason():
    listed, used = {*places(), *NOT_ON_THE_PAGE}, set()
    for name in COMMANDS:
        used.add(name)
        for param in main.get_command(click.Context(main), name).params:
            flag = max(param.opts, key=len)
            if name + flag in listed:
                used.add(name + flag)
            elif isinstance(param, click.Option) and name not in NOT_ON_THE_PAGE:
                used.add(flag if flag in listed else name + flag)
    assert used == listed


def test_each_of_those_controls_is_on_the_page():
    scripts = "".join(SCRIPTS.values())
    families = tuple(re.findall(r"\bt\(`([\w.]+)\$\{", scripts))  # keys that a script puts together
    drawn = {key for key in WORDS["en"] if f'"{key}"' in scripts or key.startswith((*families, "lang:"))}
    assert set(places().values()) - CONTROLS - drawn == set()
    assert {f"control:{name}" for name in CONTROLS} <= WORDS["en"].keys()


def test_each_action_has_a_control():
    actions = {name for code in codes() for name in entry(code).get("actions", ())}
    assert actions - CONTROLS == AT_THE_TERMINAL


@pytest.mark.parametrize(("lang", "word"), [("en", "terminal"), ("zh", "终端")])
def test_an_action_with_no_control_is_said_to_be_for_the_terminal(lang, word):
    there = [code for code in codes() if AT_THE_TERMINAL & entry(code).get("actions", {}).keys()]
    assert there
    assert [code for code in there if word not in on_page(code, lang)] == []
