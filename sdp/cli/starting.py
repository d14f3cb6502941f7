"""What `review` and `init` share."""

from collections.abc import Iterable
from typing import Any

import click

from sdp.api.internal import context_listing, start_of
from sdp.api.project import Project
from sdp.cli.console import F, encoding_option, has_terminal, hint, say, using, wants_json
from sdp.messages import LANGUAGES
from sdp.model.errors import InputError
from sdp.model.settings import MODES
from sdp.model.work import TEX_COMMENTS
from sdp.workspace.layout import short

_SETTINGS = (
    "mode",
    "lang",
    "author",
    "autopilot",
    "allow_secrets",
    "author_model",
    "reviewer_model",
    "rubric",
)
_MODES = """How should it be reviewed? (`sdp mode` switches at any time)
  1  full        another model reviews, and checks the fixes
  2  lite        another model reviews once; nobody checks the fixes
  3  same-model  one model does it all, in new chats; weaker"""
_EXPOSED = {
    "risk": "🔴 A risk: how could it fail?",
    "question": "❓ A question: what are you unsure of?",
    "focus": "🔍 A focus: where should the reviewer look hardest?",
}

tex_comments_option = click.option(
    "--tex-comments", is_flag=True, help="Send LaTeX files with their comments."
)


def start_options(function: F) -> F:
    options = [
        click.option("--dir", metavar="DIR", help="The project's folder.  [default: workspace/NAME]"),
        click.option("--mode", type=click.Choice(MODES, False), help="Asked for on a terminal, else full."),
        click.option("--constraint", "constraints", multiple=True, metavar="TEXT", help="Binds every seat."),
        click.option("--lang", type=click.Choice(LANGUAGES, False), help="Of handoffs and the report."),
        click.option("--author", type=click.Choice(["model", "me"]), help="With `me`, you fix and answer."),
        click.option("--autopilot", is_flag=True, help="Soft gates pass by themselves."),
        click.option("--author-model", metavar="LABEL", help="Names the author's chat tab."),
        click.option("--reviewer-model", metavar="LABEL", help="Names the reviewer's chat tab."),
        click.option("--allow-secrets", is_flag=True, help="Send work that seems to hold a key."),
        click.option(
            "--rubric",
            metavar="FILE",
            help="The venue's form, or one of conference-paper, design-record and client-report.",
        ),
        encoding_option,
        click.option("--set", "pairs", multiple=True, metavar="KEY=VALUE", help="Any other setting."),
    ]
    for option in reversed(options):
        function = option(function)
    return function


def start_arguments(options: dict[str, Any], *, may_ask: bool) -> dict[str, Any]:
    settings = {name: options[name] for name in _SETTINGS if options[name]}
    for pair in options["pairs"]:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"`--set {pair}` has no value", "Write it as `--set KEY=VALUE`.")
        settings[name] = value
    if "mode" not in settings and may_ask and has_terminal() and not wants_json():
        say(_MODES, err=True)
        by_number = dict(zip("123", MODES, strict=True))
        choices = click.Choice([*by_number, *MODES], case_sensitive=False)
        chosen = click.prompt("Mode", default="1", type=choices, show_choices=False, err=True)
        settings["mode"] = by_number.get(chosen, chosen)
    folder = options["dir"] or click.get_current_context().meta["directory"]
    return {
        "settings": settings,
        "constraints": options["constraints"],
        "dir": folder,
        "encoding": options["encoding"],
    }


def after_start(project: Project, *, continued: bool = False) -> None:
    using(project)
    start = start_of(project)
    say(f"{'Continuing' if continued else 'Started'} {short(project.dir)}", err=True)
    if continued and project.status(peek=True)["state"] in ("gate", "done"):
        say("  Nothing has changed since the last review, so its result stands.", err=True)
        return
    if start.reviewed:
        say(
            hint(f"  Under review is what changed after v{start.reviewed}: `sdp diff {start.reviewed}`"),
            err=True,
        )
    if start.commits:
        say(f"  Commits: {start.commits}", err=True)
    tell_left_out(start.left_out)
    if start.largest:
        sizes = ", ".join(f"{name} {chars:,}" for name, chars in start.largest)
        say(f"  Largest, in characters: {sizes}", err=True)
    show_encodings(start.encodings)
    if not has_terminal() or wants_json() or project.settings().get("author") != "me":
        return
    status = project.status(peek=True)
    if status["state"] == "needs_input" and status["version"] and not status["open_blocking"]:
        given = {point["kind"] for point in status["points"]}
        for kind, question in _EXPOSED.items():
            if given <= set(_EXPOSED) and kind not in given:
                _ask_for(project, kind, question)


def tell_left_out(left_out: Iterable[tuple[str, str]]) -> None:
    for name, why in left_out:
        way = " (`sdp add --tex-comments` sends them)" if name == TEX_COMMENTS else ""
        say(f"  Left out {name}: {why}{way}", err=True)


def show_context(project: Project) -> None:
    held, listed, left_out = context_listing(project)
    for what, names in (("Context, in each handoff", held), ("Context, given on request", listed)):
        if names:
            more = f" and {len(names) - 8} more" if names[8:] else ""
            say(f"  {what}: {', '.join(names[:8])}{more}", err=True)
    for name, why in left_out.items():
        say(f"  Left out of the context {name}: {why}", err=True)


def show_encodings(encodings: dict[str, str]) -> None:
    for name, encoding in encodings.items():
        say(f"  Read {name} as {encoding}, since it is not UTF-8.", err=True)
    if encodings and not click.get_current_context().params["encoding"]:
        say("  If that is wrong: `sdp add FILE --encoding NAME`.", err=True)


def _ask_for(project: Project, kind: str, question: str) -> None:
    text = ""
    while not text.strip():
        text = click.prompt(f'{question} (or "none")', prompt_suffix="\n> ", err=True)
    while text.strip() and "says_none" not in project.answer(kind, text)["flags"]:
        text = click.prompt(
            "Another, or Enter to go on", "", show_default=False, prompt_suffix="\n> ", err=True
        )
