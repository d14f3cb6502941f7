from pathlib import Path

import click

from sdp.api.file_checks import Snapshot, Verified, snapshot, verify_snapshot
from sdp.cli.console import counted, json_option, open_project, result, say
from sdp.cli.deliverables import deliverable, show_left_out
from sdp.model.errors import IllegalMove, InputError
from sdp.workspace.layout import short


@click.command("snapshot")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
@click.option("--to", metavar="DIR", type=click.Path(), help="The new folder to copy into.")
@click.option(
    "--verify", metavar="[DIR]", is_flag=False, flag_value="", help="Hold one against its manifest."
)
@json_option
def command(paths: tuple[str, ...], to: str | None, verify: str | None) -> None:
    """Copy a deliverable with a manifest of hashes, or verify such a copy. It needs no project.

    Exit status 1: a file of the snapshot is changed, missing or extra. In a delivery project, no PATH means
    its deliverable as it stands, into drafts/vN, and no DIR after --verify its approved snapshot.

    \b
    Example:
      sdp snapshot out/ --to sent/v1
      sdp snapshot --verify sent/v1
    """
    if verify is not None and not paths and not to:
        verified = verify_snapshot(verify or _approved())
        result(verified, _show_verified)
        raise SystemExit(0 if verified["ok"] else 1)
    if verify is not None or (paths and not to):
        cause = (
            "no folder was named for the snapshot" if verify is None else "--verify takes no PATH and no --to"
        )
        raise InputError(cause, "Run `sdp snapshot PATH --to DIR`, or `sdp snapshot --verify DIR`.")
    if paths and to:
        result(snapshot(paths, to), _show_made)
    else:
        found = deliverable("snapshot")
        result(found.snapshot(to or open_project().dir / "drafts" / f"v{found.version}"), _show_made)


def _approved() -> Path:
    project = open_project()
    status = project.status()
    if status["flow"] != "delivery":
        cause = f"no folder was named, and a project of the {status['flow']} flow has no snapshot"
        raise InputError(cause, "Run `sdp snapshot --verify DIR`.")
    if status["state"] != "done":
        raise IllegalMove(
            "nothing is approved yet: the snapshot is made by your yes at the gate `delivery`",
            "For a draft, name the folder that `sdp snapshot` made: `sdp snapshot --verify DIR`.",
        )
    return project.dir / "snapshot"


def _show_made(made: Snapshot) -> None:
    show_left_out(made["left_out"])
    say(f"Copied {counted(len(made['files']), 'file')} to {short(Path(made['dir']))}, with a manifest.")


def _show_verified(verified: Verified) -> None:
    lines = [f"{name}: {state}" for state in ("changed", "missing", "extra") for name in verified[state]]
    for line in lines:
        say(line, fg="red")
    show_left_out(verified["left_out"])
    files = counted(len(verified["files"]), "file")
    summary = f"{counted(len(lines), 'difference')} from the manifest of {files}"
    say(f"{'Passed' if verified['ok'] else 'Failed'}: {summary}.")
