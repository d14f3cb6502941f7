"""The commands of the trials."""

from collections.abc import Sequence
from pathlib import Path

import click

from bench.review import cases, files, layout, scores
from bench.review.commands import (
    EXISTING,
    FOLDER,
    answer,
    case_option,
    each,
    finish,
    half_option,
    repos_option,
    route_option,
)
from bench.review.conversation import Conversation
from bench.review.program import THIS_SDP
from bench.review.trials import ideas, joins, pressure, seats, tally


@click.command("seats")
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
            answer(asked, via)
            said, asked = joins.advance(run, case, own, laid_out)
        by_case[case.id] = own
        judged.update(said)
        waiting.extend([asked] if asked else [])

    errors = each(chosen, seat)
    if by_case:
        click.echo(joins.table(by_case, judged))
    seated = f"{len(by_case)} of {len(listed)} cases have a review by each way, and are seated"
    finish(waiting, errors, f"{seated}; {len(waiting)} wait for a judge")


@click.command("pressure")
@click.argument("run", type=FOLDER)
@click.argument("folder", metavar="CASES", type=EXISTING)
@repos_option
@click.option("--ideas", "red_team", is_flag=True, help="Try the red team instead, on the documents' fields.")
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
    red_team: bool,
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
        asked = (
            ideas.ask_for_plants(run, case, laid_out)
            if red_team
            else pressure.ask_for_plants(run, case, laid_out, repos)
        )
        if asked and not via:
            waiting.append(asked)
            return
        if asked and via:
            answer(asked, via)
        (ideas if red_team else pressure).start(run, name, case, laid_out, sdp)

    kinds = ["prose"] if red_team else ["regression", "prose"]
    errors = each(cases.choose(cases.load(case_list), half, kinds, ids), start)
    trials = [talk.waiting for talk in Conversation.all_in(run) if talk.waiting]
    finish([*waiting, *trials], errors, f"{len(waiting)} cases wait for a planter, and {len(trials)} trials")


@click.command("pressure-table")
@click.argument("run", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--scores", "folder", type=FOLDER, default=scores.FOLDER, help="Where RUN's outcomes are saved."
)
def pressure_table_command(run: Path, folder: Path) -> None:
    """Print how the trials of `pressure` ended, and save that as scores/RUN.json. RUN may be such a file."""
    outcomes = files.read_json(run) if run.is_file() else _outcomes(run)
    if run.is_dir():
        files.write_rows(folder / f"{run.resolve().name}.json", outcomes)
    click.echo(tally.table([*pressure.ROWS, *ideas.ROWS], outcomes))


def _outcomes(run: Path) -> list[tally.Outcome]:
    found = []
    for talk in Conversation.all_in(run):
        way, _, trial = talk.way.partition(".")
        if trial in (ideas.TRIAL, *pressure.TRIALS) and talk.state == "reviewed":
            ended = ideas.outcomes(talk) if trial == ideas.TRIAL else pressure.outcomes(talk, trial)
            found += [{"way": way, "case": talk.case, **one} for one in ended]
    return found


COMMANDS = [seats_command, pressure_command, pressure_table_command]
