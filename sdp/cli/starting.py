"""The options that `review` and `init` share."""

from typing import Any

import click

from sdp.cli.console import all_of, encoding_option, has_terminal, named_dir, say, wants_json
from sdp.messages import LANGUAGES
from sdp.model.errors import InputError
from sdp.model.settings import MODES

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

tex_comments_option = click.option(
    "--tex-comments", is_flag=True, help="Send LaTeX files with their comments."
)


start_options = all_of(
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
)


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
    folder = options["dir"] or named_dir()
    return {
        "settings": settings,
        "constraints": options["constraints"],
        "dir": folder,
        "encoding": options["encoding"],
    }
