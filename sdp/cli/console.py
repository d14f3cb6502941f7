"""What every command shares: finding the project, and printing safely."""

import json
import os
import re
import sys
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from sdp.api.find import find_dir
from sdp.model.errors import SdpError, error_data
from sdp.system import shell_words
from sdp.text.safe import no_log_commands, printable
from sdp.workspace.layout import short

if TYPE_CHECKING:
    from sdp.api.project import Project

F = TypeVar("F", bound=Callable[..., Any])

_COMMAND = re.compile(r"(`|^  )sdp (?=(-C |review\b|init\b|demo\b|read\b)?)", re.MULTILINE)

encoding_option = click.option(
    "--encoding", default="", metavar="NAME", help="Of files that are not UTF-8.  [default: a guess]"
)


def json_option(function: F) -> F:
    def remember(ctx: click.Context, parameter: click.Parameter, value: bool) -> None:
        ctx.meta["json"] = value

    help = "Print the result as JSON."
    return click.option("--json", is_flag=True, expose_value=False, callback=remember, help=help)(function)


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty())


def project_dir() -> Path:
    meta = click.get_current_context().meta
    dir = meta["project"] = find_dir(meta["directory"])
    return dir


def open_project() -> "Project":
    from sdp.api.project import Project

    return Project(project_dir())


def point_hints_at(project: "Project") -> None:
    """Makes `hint` name this project, which the command started and did not open."""
    click.get_current_context().meta["project"] = project.dir


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Prints a line, with any control character or CI command of a model's made harmless."""
    plain = no_log_commands(printable(text))
    styled = any(style.values()) and not os.environ.get("NO_COLOR")
    click.echo(click.style(plain, **style) if styled else plain, err=err)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def result(data: Any, show: Callable[[Any], None]) -> None:
    """Prints a command's result: as JSON under `--json`, else by `show`."""
    if wants_json():
        print_json(data)
    else:
        show(data)


def print_json(data: Any) -> None:
    """Prints the data unchanged, but spelled so that a CI runner finds no command in it."""
    click.echo(re.sub(r"#(?=#(?:vso)?\[)", r"\\u0023", json.dumps(data, indent=2)))


def document(text: str) -> None:
    """Prints a whole document. To a pipe or a file it goes exactly, as UTF-8."""
    if sys.stdout.isatty():
        say(text.removesuffix("\n"))
    else:
        click.echo(text.encode("utf-8", "replace"), nl=False)


def hint(text: str) -> str:
    """Makes each command in one of our own texts work as typed, from where the user stands."""
    meta = click.get_current_context().meta
    if "flag" not in meta:
        meta["flag"] = _project_flag(meta.get("project"))
    program = os.environ.get("SDP_COMMAND", "sdp")
    return _COMMAND.sub(lambda found: f"{found[1]}{program} {'' if found[2] else meta['flag']}", text)


def report_error(error: SdpError) -> None:
    print_error_data(error)
    if Path(error.source).is_absolute():
        error.source = short(Path(error.source))
    say(f"Error: {error.summary}", err=True, fg="red")
    say(f"Next: {hint(error.next_step)}", err=True)


def print_error_data(error: SdpError) -> None:
    if wants_json():
        print_json({"ok": False, "error": error_data(error)})


def _project_flag(dir: Path | None) -> str:
    try:
        if dir is None or find_dir(None).resolve() == dir.resolve():
            return ""
    except SdpError:
        pass
    return f"-C {shell_words([short(dir) if dir else ''])} "


def tell(text: str) -> None:
    """Prints one of our own texts to stderr, with its commands fit to be typed."""
    say(hint(text), err=True)


def named_dir() -> str | None:
    """The folder that `-C` names."""
    return cast("str | None", click.get_current_context().meta["directory"])


def all_of(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """One decorator that adds all these options, in this order."""
    return lambda function: reduce(lambda inner, option: option(inner), reversed(options), function)
