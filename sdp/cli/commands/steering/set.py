import click

from sdp.cli import completing
from sdp.cli.console import json_option, open_project, result, say
from sdp.cli.status_screen import print_status
from sdp.model.errors import InputError
from sdp.views.results.calls import SettingInfo


@click.command("set")
@click.argument("key", required=False, shell_complete=completing.settings)
@click.argument("value", required=False)
@json_option
def command(key: str | None, value: str | None) -> None:
    """Change a setting, at any time. With no KEY, list them all.

    \b
    Example:
      sdp set max_chars 9000
    """
    project = open_project()
    if key is None:
        result({"settings": project.describe_settings()}, lambda data: _show(data["settings"]))
        return
    if value is None:
        raise InputError(f"{key} needs a value", f"Run `sdp set {key} VALUE`; `sdp set` lists the settings.")
    project.set({key: value})
    print_status(project.status())


def _show(settings: dict[str, SettingInfo]) -> None:
    for name, setting in settings.items():
        value = setting["value"]
        say(f"{name:18} {('off', 'on')[value] if isinstance(value, bool) else value:<12} {setting['help']}")
