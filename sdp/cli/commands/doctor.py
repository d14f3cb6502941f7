import click

from sdp.cli.console import hint, json_option, open_project, result, say
from sdp.project.results import Checkup


@click.command("doctor")
@click.option("--restore", is_flag=True, help="Bring the last good state back. The damaged file is kept.")
@json_option
def command(restore: bool) -> None:
    """Check the project's files, and mend what can be mended. Exit status 1: something is still wrong.

    \b
    Example:
      sdp doctor --restore
    """
    findings = open_project().doctor(restore=restore)
    ok = all(finding["mended"] for finding in findings)
    result({"ok": ok, "findings": findings}, lambda _: _show(findings))
    raise SystemExit(0 if ok else 1)


def _show(findings: list[Checkup]) -> None:
    for finding in findings:
        if finding["mended"]:
            say(f"✓ Mended: {finding['problem']}", fg="green")
        else:
            say(f"✗ {finding['problem']}", fg="red")
            say(f"  Next: {hint(finding['next_step'])}")
    if not findings:
        say("✓ The state, the log, the archive and each version of the work are sound.", fg="green")
