from typing import Any

import click

from sdp.cli.console import json_option, open_project, result, say, tell
from sdp.cli.replaced import telling_of_replaced
from sdp.flows.discussion_api import Discussion, Member
from sdp.text.safe import one_line

_ACTIONS = ("add", "set", "remove", "on", "off", "load")


@click.command("team")
@click.argument("action", required=False, type=click.Choice(_ACTIONS))
@click.argument("name", required=False)
@click.option("--expertise", metavar="TEXT", help="What the member knows.")
@click.option("--style", metavar="TEXT", help="How the member speaks.")
@click.option("--hats", metavar="LIST", help="Of white, black, yellow, green and red, with commas.")
@click.option("--seat", metavar="SEAT", help="author, reviewer or a name of your own.")
@click.option("--tools", metavar="LIST", help="What it may use, where its model has tools.")
@json_option
def command(action: str | None, name: str | None, **options: str | None) -> None:
    """Show the team of an agenda or a debate, or change its member NAME. `load` takes a team file.

    \b
    Examples:
      sdp team
      sdp team add lawyer --expertise "contract law" --hats black,white --seat reviewer
      sdp team on news
      sdp team load team.yaml
    """
    traits = {key: value for key, value in options.items() if value is not None}
    if action and not name:
        raise click.UsageError(
            f"`{action}` needs {'a file' if action == 'load' else 'the name of a member'}."
        )
    if traits and action in (None, "remove", "load"):
        raise click.UsageError(f"--{next(iter(traits))} goes with `add NAME` or `set NAME`.")
    discussion = Discussion(open_project())
    with telling_of_replaced(discussion.project):
        team = _change(discussion, action, name, traits) if action and name else discussion.team()
        result({"members": team}, lambda _: _show(team))
    if action:
        tell("`sdp status` shows what to paste.")


def _change(discussion: Discussion, action: str, name: str, traits: dict[str, Any]) -> list[Member]:
    if action == "load":
        return discussion.set_team(name)
    if action == "add":
        return discussion.add_member(name, **traits)
    if action == "remove":
        return discussion.remove_member(name)
    return discussion.change_member(name, **traits, **({} if action == "set" else {"active": action}))


def _show(team: list[Member]) -> None:
    for member in team:
        facts = [member["role"], f"seat {member['seat']}"]
        if member["hats"]:
            facts.append(f"{', '.join(member['hats'])} hat")
        if not member["active"]:
            facts.append("off")
        say(f"{member['name']} ({'; '.join(facts)})", bold=member["active"], dim=not member["active"])
        traits = {
            "expertise": member["expertise"],
            "style": member["style"],
            "tools": ", ".join(member["tools"]),
        }
        for label, text in traits.items():
            if text:
                say(f"  {label}: {one_line(text)}")
