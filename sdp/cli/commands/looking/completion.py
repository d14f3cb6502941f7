import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands, options, gates, points and settings.

    \b
    Example, for ~/.bashrc:
      eval "$(sdp completion bash)"
    """
    click.echo(_SHELLS[shell](ctx.find_root().command, {}, "sdp", "_SDP_COMPLETE").source())
