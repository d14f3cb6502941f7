"""The `sdp` command: the table of commands, and the one place where errors become exit statuses."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from sdp.model.errors import InputError, SdpError, as_sdp_error
from sdp.resources import __version__
from sdp.system import expand_path

# By folder in `commands/` and heading. The summaries stand here so that `sdp --help` loads no command.
SECTIONS = {
    ("reviewing", "A review, from start to end"): {
        "review": "Start a review of files, folders or a git diff.",
        "next": "Print or copy what to paste now.",
        "status": "Take in replies, and show the exact next step.",
        "approve": "Say yes at a gate.",
        "reject": "Send the work back, or abandon it.",
        "apply": "Copy the approved work to your own files.",
        "ui": "Do all of this in a browser.",
    },
    ("starts", "Other starts"): {
        "demo": "Play a recorded dialogue through the real checks.",
        "init": "Start any flow from a brief.",
        "read": "List the findings of any model's review.",
    },
    ("working", "On the way"): {
        "submit": "Hand in a reply from a file, stdin or the clipboard.",
        "validate": "Judge a reply, and change nothing.",
        "answer": "Answer a point yourself.",
        "add": "Bring more files into the work.",
        "test": "Run your tests on a scratch copy of the work.",
        "prove": "Run a finding's reproducer, after your yes.",
        "watch": "Take in replies as they come.",
    },
    ("steering", "Steer"): {
        "mode": "Switch between full, lite and same-model.",
        "autopilot": "Let soft gates pass by themselves.",
        "note": "Add a constraint to every handoff.",
        "set": "Show or change settings.",
        "undo": "Take back the last reply.",
    },
    ("opinions", "Second opinions"): {
        "ask": "Get one more review, or a ruling on a deadlock.",
        "skip": "Go on without a reviewer or a member who gives no reply.",
        "unjoin": "Part joined findings, or bring back a dropped one.",
    },
    ("hands_free", "Hands-free"): {
        "seat": "Name the route by which a seat's model is reached.",
        "run": "Go on until a person is needed.",
        "mcp": "Serve sdp to a coding agent.",
        "skill": "Teach a coding agent to use sdp.",
    },
    ("discussing", "Discuss"): {
        "team": "Show or change a discussion's team.",
        "say": "Interrupt a discussion as its boss.",
        "search": "Search a debate's documents and its members' memory.",
    },
    ("delivering", "Deliver"): {
        "forbid": "Show or change a delivery project's forbidden terms.",
        "scan": "Look for forbidden terms, hidden places included.",
        "check": "Check a deliverable's files, sections and placeholders.",
        "snapshot": "Copy files with a manifest of hashes, or verify a copy.",
    },
    ("looking", "Look"): {
        "show": "Show a point's thread, or the open gate.",
        "diff": "Show what changed in the work.",
        "log": "Show the audit log.",
        "report": "Print the result.",
        "doctor": "Check and mend a project.",
        "completion": "Print the script for shell completion.",
    },
}
COMMANDS = {
    name: f"sdp.cli.commands.{folder}.{name}" for (folder, _), names in SECTIONS.items() for name in names
}


def _name_directory(ctx: click.Context, parameter: click.Parameter, value: str | None) -> None:
    if value:
        ctx.meta["directory"] = value


def _expand_paths(ctx: click.Context, parameter: click.Parameter, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(path for word in value for path in expand_path(word))
    return found[0] if value and len(found := expand_path(value)) == 1 else value


# `-C DIR` may also follow the command's name.
_LATE_DIRECTORY = click.Option(["-C"], hidden=True, expose_value=False, callback=_name_directory)


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(COMMANDS[cmd_name]).command
            # An answer's words need no quotes, so there a `-C` is never taken for the option.
            if cmd_name != "answer" and _LATE_DIRECTORY not in command.params:
                command.params.append(_LATE_DIRECTORY)
            for parameter in command.params:
                if isinstance(parameter.type, click.Path) or parameter.metavar in ("FILE", "DIR"):
                    parameter.callback = parameter.callback or _expand_paths
            return command
        if not ctx.resilient_parsing:
            from difflib import get_close_matches

            for near in get_close_matches(cmd_name, COMMANDS, 1):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean `{near}`?")
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for (_, title), section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(10), summary) for name, summary in section.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A console may lack emoji. A pipe on Windows would get a code page with no Chinese.
                chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
                stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
        # Else click would put the value of a `%KEY%` or `$KEY` into a note, and so into a handoff.
        return super().main(*args, **{"windows_expand_args": False, **kwargs})

    def invoke(self, ctx: click.Context) -> Any:
        words = list(ctx.args)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            from sdp.cli.console import print_error_data

            ctx.meta["json"] = "--json" in words  # the parser may have stopped before it
            print_error_data(InputError(error.format_message(), "`--help` shows how the command is used."))
            raise
        except BrokenPipeError:
            raise
        except (SdpError, OSError) as error:
            from sdp.cli.console import report_error

            report_error(as_sdp_error(error))
            ctx.exit(2)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "-C", "directory", metavar="DIR", help="The project's folder, where it cannot be found from here."
)
@click.version_option(__version__, prog_name="sdp")
@click.pass_context
def main(ctx: click.Context, directory: str | None) -> None:
    """One AI model reviews another's work, code checks that no point is dropped, and you decide.

    \b
    Example:
      sdp review design.md    # writes the first handoff
      sdp next --copy         # copies it, for you to paste into a new chat
      sdp status              # takes in the saved reply, and says what is next
    """
    ctx.meta["directory"] = directory
