import click

from sdp.cli.console import hint, json_option, open_project, result, say
from sdp.cli.seats_screen import show_seats
from sdp.model.errors import InputError, NoProject
from sdp.routes.config import OPTIONS
from sdp.user_config import config_dir
from sdp.views.results.calls import Checkup
from sdp.watch.seating import Readiness, routes_readiness, seats_readiness


@click.command("doctor")
@click.option("--restore", is_flag=True, help="Bring the last good state back. The damaged file is kept.")
@json_option
def command(restore: bool) -> None:
    """Check and mend the project's files, and say which routes are ready. It calls no model.

    Exit status 1: something is still wrong with the project, or with a route that `sdp seat` keeps.

    \b
    Example:
      sdp doctor --restore
    """
    checked = _check_project(restore)
    findings = list(checked or ())
    try:
        seats, routes = seats_readiness(), routes_readiness()
    except InputError as error:
        seats, routes = [], []
        findings.append(Checkup(problem=error.summary, next_step=error.next_step, mended=False))
    ok = all(finding["mended"] for finding in findings) and all(seat["ready"] for seat in seats)

    def show(_: object) -> None:
        if checked is None:
            say("There is no project here to check.")
        elif not checked:
            say("✓ The state, the log, the archive and each version of the work are sound.", fg="green")
        _show_findings(findings)
        if routes:
            _show_routes(routes)
            show_seats(seats)

    data = {"ok": ok, "findings": findings, "seats": seats, "routes": routes, "config": str(config_dir())}
    result(data, show)
    raise SystemExit(0 if ok else 1)


def _check_project(restore: bool) -> list[Checkup] | None:
    """Checks the project here. Returns None where there is none."""
    try:
        project = open_project()
    except NoProject:
        if restore:
            raise
        return None
    return project.doctor(restore=restore)


def _show_findings(findings: list[Checkup]) -> None:
    for finding in findings:
        if finding["mended"]:
            say(f"✓ Mended: {finding['problem']}", fg="green")
        else:
            say(f"✗ {finding['problem']}", fg="red")
            say(f"  Next: {hint(finding['next_step'])}")


def _show_routes(routes: list[Readiness]) -> None:
    say("\nRoutes, by what is installed and set (no key, login or server was tried):")
    width = max(len(route["route"]) for route in routes)
    for route in routes:
        note = route["problem"] or f"ready. {route['next_step'] or ''}".rstrip(". ")
        mark, color = ("✓", "green") if route["ready"] else ("○", None)
        say(f"  {mark} {route['route']:{width}}  {note}", fg=color)
    say(f"Their options go in {config_dir() / OPTIONS}\n")
