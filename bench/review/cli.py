"""The commands. Each parses, calls one module and prints."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

import bench.review
from bench.review import (
    cases,
    files,
    find,
    joins,
    judge,
    layout,
    pressure,
    route,
    scores,
    seats,
    split,
    table,
)
from bench.review.conversation import Conversation, Waiting
from bench.review.errors import BenchError
from bench.review.program import THIS_SDP
from bench.review.ways import WAYS, Sdp

T = TypeVar("T")
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, file_okay=False, path_type=Path)
half_option = click.option("--half", type=click.Choice(cases.HALVES), help="Only this half.")
case_option = click.option("--case", "ids", multiple=True, metavar="ID", help="Only these cases.")
route_option = click.option(
    "--route", "via", help="Get the replies by this route of sdp's, such as cmd:ARGV."
)
repos_option = click.option(
    "--repos",
    type=FOLDER,
    required=True,
    help="Holds each repository as OWNER/NAME. Those missing are cloned.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BenchError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, help=str(bench.review.__doc__).replace("\n\n", "\n\n\b\n", 1))
@click.option(
    "--list",
    "case_list",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=cases.LIST,
    help="Another list of cases.",
)
@click.pass_context
def main(ctx: click.Context, case_list: Path) -> None:
    ctx.obj = case_list


@main.command("find")
@click.argument("repository", type=EXISTING)
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), default="2000-01-01", help="No older commit.")
@click.option("--smallest", default=1500, show_default=True, help="Characters of `git show`.")
@click.option("--largest", default=20000, show_default=True, help="Characters of `git show`.")
def find_command(repository: Path, since: Any, smallest: int, largest: int) -> None:
    """List the commits of REPOSITORY that a later one blames: commit, fix, date, size and both subjects."""
    for c in find.find(repository, f"{since:%Y-%m-%d}", smallest, largest):
        click.echo(f"{c.commit[:12]} {c.fix[:12]} {c.date} {c.size:>6} {c.subject!r} {c.fix_subject!r}")


@main.command("lay-out")
@click.argument("folder", metavar="CASES", type=FOLDER)
@repos_option
@half_option
@case_option
@click.pass_obj
def lay_out_command(case_list: Path, folder: Path, repos: Path, half: str | None, ids: Sequence[str]) -> None:
    """Make CASES/ID for each case: a repository of the commit and its parent, or of the planted document."""
    chosen = cases.choose(cases.load(case_list), half, ids=ids)
    errors = _each(chosen, lambda case: layout.lay_out(case, repos, folder))
    _finish([], errors, f"{len(chosen) - len(errors)} of {len(chosen)} cases are laid out")


@main.command("prompts")
@click.argument("run", type=FOLDER)
@click.argument("folder", metavar="CASES", type=EXISTING)
@click.option("--way", "ways", type=click.Choice(list(WAYS)), multiple=True, required=True)
@click.option("--name", help="File the one way under this name, to try it again in the same run.")
@click.option("--sdp", "program", type=click.Path(exists=True, dir_okay=False), help="For the way `release`.")
@click.option("--kind", "kinds", type=click.Choice(["regression", "clean", "prose"]), multiple=True)
@half_option
@case_option
@click.pass_obj
def prompts_command(
    case_list: Path,
    run: Path,
    folder: Path,
    ways: Sequence[str],
    name: str | None,
    program: str | None,
    kinds: Sequence[str],
    half: str | None,
    ids: Sequence[str],
) -> None:
    """Write RUN/WAY/CASE/prompt-1.md for each way and case that has none."""
    if name and (len(ways) > 1 or not re.fullmatch(r"[a-z0-9][a-z0-9-]*", name)):
        raise click.UsageError("--name takes small letters, digits and hyphens, and goes with one --way.")
    others = [key for key in ways if isinstance(way := WAYS[key], Sdp) and way.other_program]
    if bool(others) != bool(program):
        raise click.UsageError("--sdp PATH and a way that runs another sdp, such as release, go together.")
    chosen = cases.choose(cases.load(case_list), half, kinds, ids)

    def start(case: cases.Case) -> None:
        for key in ways:
            sdp = [str(Path(program).absolute())] if program and key in others else THIS_SDP
            Conversation.start(
                run / (name or key) / case.id, WAYS[key], case, layout.laid_out(case, folder), sdp
            )

    errors = _each(chosen, start)
    _report(Conversation.all_in(run), errors)


@main.command("step")
@click.argument("run", type=EXISTING)
@route_option
def step_command(run: Path, via: str | None) -> None:
    """Take in the replies that are there, write the prompts that follow, and list what waits."""
    talks = Conversation.all_in(run)

    def step(talk: Conversation) -> None:
        talk.step()
        while via and talk.waiting:
            _answer(talk.waiting, via)
            talk.step()

    _report(talks, _each(talks, step))


@main.command("judge")
@click.argument("run", type=EXISTING)
@click.argument("folder", metavar="CASES", type=EXISTING)
@repos_option
@route_option
@click.pass_obj
def judge_command(case_list: Path, run: Path, folder: Path, repos: Path, via: str | None) -> None:
    """Take in the judges' replies, and write a blind prompt for each case whose reviews are all in."""
    talks, waiting = Conversation.all_in(run), []

    def advance(case: cases.Case) -> None:
        own = [talk for talk in talks if talk.case == case.id]
        while (asked := judge.advance(run, case, own, folder, repos)) and via:
            _answer(asked, via)
        if asked:
            waiting.append(asked)

    errors = _each(cases.load(case_list), advance)
    judged = sum((talk.folder / judge.JUDGED).exists() for talk in talks)
    unwritten = sum(bool(talk.waiting) for talk in talks)
    _finish(waiting, errors, f"{judged} of {len(talks)} reviews are judged; {unwritten} wait for `step`")


@main.command("table")
@click.argument("run", type=click.Path(exists=True, path_type=Path))
@half_option
@click.option("--way", "ways", multiple=True, help="Only these ways, in this order.")
@click.option("--by-case", is_flag=True, help="Print a line for each review instead.")
@click.option("--scores", "folder", type=FOLDER, default=scores.FOLDER, help="Where RUN's scores are saved.")
@click.pass_obj
def table_command(
    case_list: Path, run: Path, half: str | None, ways: Sequence[str], by_case: bool, folder: Path
) -> None:
    """Print the table of aims, and save the scores as scores/RUN.json. RUN may be such a file."""
    listed = cases.load(case_list)
    found = scores.load(run) if run.is_file() else scores.collect(run, listed)
    ids = [case.id for case in cases.choose(listed, half)]
    if found and run.is_dir():
        scores.save(folder / f"{run.resolve().name}.json", found)
    click.echo(table.by_case(found, ids) if by_case else table.table(found, ids, ways))


@main.command("seats")
@click.argument("run", type=EXISTING)
@click.argument("folder", metavar="CASES", type=EXISTING)
@click.option("--way", "ways", multiple=True, required=True, help="Two or three ways of this run.")
@half_option
@case_option
@route_option
@click.pass_obj
def seats_command(
    case_list: Path,
    run: Path,
    folder: Path,
    ways: Sequence[str],
    half: str | None,
    ids: Sequence[str],
    via: str | None,
) -> None:
    """Seat these ways' reviews side by side, and print what one, two and three reviewers give.

    It writes a blind prompt about each case's joins. Run it again once the judges have replied.
    """
    if not 2 <= len(set(ways)) == len(ways) <= 3:
        raise click.UsageError("Give --way two or three times, each with another way.")
    done = {(talk.case, talk.way): talk for talk in Conversation.all_in(run) if talk.state == "reviewed"}
    listed = cases.choose(cases.load(case_list), half, ids=ids)
    chosen = [case for case in listed if all((case.id, way) in done for way in ways)]
    by_case, judged, waiting = {}, joins.Judged(), []

    def seat(case: cases.Case) -> None:
        laid_out = layout.laid_out(case, folder)
        own = list(seats.sittings(run, case, [done[case.id, way] for way in ways], laid_out))
        said, asked = joins.advance(run, case, own, laid_out)
        if asked and via:
            _answer(asked, via)
            said, asked = joins.advance(run, case, own, laid_out)
        by_case[case.id] = own
        judged.update(said)
        waiting.extend([asked] if asked else [])

    errors = _each(chosen, seat)
    if by_case:
        click.echo(joins.table(by_case, judged))
    seated = f"{len(by_case)} of {len(listed)} cases have a review by each way, and are seated"
    _finish(waiting, errors, f"{seated}; {len(waiting)} wait for a judge")


@main.command("pressure")
@click.argument("run", type=FOLDER)
@click.argument("folder", metavar="CASES", type=EXISTING)
@repos_option
@click.option("--name", default="sdp", show_default=True, help="File this program's trials under this name.")
@click.option("--sdp", "program", type=click.Path(exists=True, dir_okay=False), help="Another sdp to try.")
@half_option
@case_option
@route_option
@click.pass_obj
def pressure_command(
    case_list: Path,
    run: Path,
    folder: Path,
    repos: Path,
    name: str,
    program: str | None,
    half: str | None,
    ids: Sequence[str],
    via: str | None,
) -> None:
    """Ask for a wrong finding and a false fix for each case, then write the prompts that try them.

    Run it again once the planters have replied, and go on with `step`.
    """
    sdp, waiting = [str(Path(program).absolute())] if program else THIS_SDP, []

    def start(case: cases.Case) -> None:
        laid_out = layout.laid_out(case, folder)
        if (asked := pressure.ask_for_plants(run, case, laid_out, repos)) and not via:
            waiting.append(asked)
            return
        if asked and via:
            _answer(asked, via)
        pressure.start(run, name, case, laid_out, sdp)

    errors = _each(cases.choose(cases.load(case_list), half, ["regression", "prose"], ids), start)
    trials = [talk.waiting for talk in Conversation.all_in(run) if talk.waiting]
    _finish([*waiting, *trials], errors, f"{len(waiting)} cases wait for a planter, and {len(trials)} trials")


@main.command("pressure-table")
@click.argument("run", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--scores", "folder", type=FOLDER, default=scores.FOLDER, help="Where RUN's outcomes are saved."
)
@click.pass_obj
def pressure_table_command(case_list: Path, run: Path, folder: Path) -> None:
    """Print how the trials of `pressure` ended, and save that as scores/RUN.json. RUN may be such a file."""
    rows = files.read_json(run) if run.is_file() else pressure.outcomes(run, cases.load(case_list))
    if run.is_dir():
        files.write_rows(folder / f"{run.resolve().name}.json", rows)
    click.echo(pressure.table(rows))


@main.command("split")
@click.option(
    "--screened", type=EXISTING, help="A judged run of the way `plain` that is not the measured one."
)
@click.option(
    "--keep", type=click.IntRange(1), help="How many regressions to keep: those that it did worst on."
)
@click.option("--drop", multiple=True, metavar="ID", help="Drop this case too.")
@click.option("--seed", default=0, show_default=True)
@click.pass_obj
def split_command(
    case_list: Path, screened: Path | None, keep: int | None, drop: Sequence[str], seed: int
) -> None:
    """Mark each case in the list as seen, unseen or dropped. Do it once, before any tuning."""
    if bool(screened) != bool(keep):
        raise click.UsageError("--screened and --keep go together.")
    listed = cases.load(case_list)
    dropped = [case.id for case in cases.choose(listed, ids=drop)] if drop else []
    if screened and keep:
        rest = [case for case in listed if case.id not in dropped]
        dropped += split.easiest(rest, scores.collect(screened, listed).get("plain", {}), keep, seed)
    dealt = split.split(listed, dropped, seed)
    cases.save(case_list, dealt)
    for (half, kind), count in sorted(Counter((case.half, case.kind) for case in dealt).items()):
        click.echo(f"{half} {kind} {count}")


def _answer(asked: Waiting, via: str) -> None:
    files.write(asked.reply, route.send(via, files.read(asked.prompt)))


def _each(items: Iterable[T], do: Callable[[T], None]) -> list[str]:
    """Calls `do` on each item and returns the errors, so that one bad file holds up no other case."""
    errors = []
    for item in items:
        try:
            do(item)
        except BenchError as error:
            errors.append(str(error))
    return errors


def _report(talks: Sequence[Conversation], errors: Sequence[str]) -> None:
    waiting = [talk.waiting for talk in talks if talk.waiting]
    _finish(waiting, errors, f"{len(talks) - len(waiting)} of {len(talks)} reviews are in")


def _finish(waiting: Sequence[Waiting], errors: Sequence[str], summary: str) -> None:
    for prompt, reply in waiting:
        click.echo(f"{prompt} -> {reply}")
    click.echo(f"{summary}.", err=True)
    if errors:
        raise click.ClickException("\n".join(dict.fromkeys(errors)))
