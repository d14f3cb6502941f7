"""The commands. Each parses, calls one module and prints."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import bench.review
from bench.review import cases, find, judge, layout, scores, split, table
from bench.review.commands import (
    EXISTING,
    FOLDER,
    answer,
    case_option,
    each,
    finish,
    half_option,
    report,
    repos_option,
    route_option,
)
from bench.review.conversation import Conversation
from bench.review.errors import BenchError
from bench.review.program import THIS_SDP
from bench.review.trials.cli import COMMANDS
from bench.review.ways import WAYS, Sdp


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BenchError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, commands=COMMANDS, help=str(bench.review.__doc__).replace("\n\n", "\n\n\b\n", 1))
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
    errors = each(chosen, lambda case: layout.lay_out(case, repos, folder))
    finish([], errors, f"{len(chosen) - len(errors)} of {len(chosen)} cases are laid out")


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

    errors = each(chosen, start)
    report(Conversation.all_in(run), errors)


@main.command("step")
@click.argument("run", type=EXISTING)
@route_option
def step_command(run: Path, via: str | None) -> None:
    """Take in the replies that are there, write the prompts that follow, and list what waits."""
    talks = Conversation.all_in(run)

    def step(talk: Conversation) -> None:
        talk.step()
        while via and talk.waiting:
            answer(talk.waiting, via)
            talk.step()

    report(talks, each(talks, step))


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
            answer(asked, via)
        if asked:
            waiting.append(asked)

    errors = each(cases.load(case_list), advance)
    judged = sum((talk.folder / judge.JUDGED).exists() for talk in talks)
    unwritten = sum(bool(talk.waiting) for talk in talks)
    finish(waiting, errors, f"{judged} of {len(talks)} reviews are judged; {unwritten} wait for `step`")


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
