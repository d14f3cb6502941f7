import socket
import subprocess
import sys

import pytest

from tests.support import cli, command
from tests.web.client import Client


def test_its_first_line_is_the_address_of_the_project_and_it_ends_when_told(desk):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command("ui", "--no-open"), **pipes) as process:
        try:
            web = Client(process.stdout.readline().strip())
            assert web.host.startswith("127.0.0.1:")
            assert web.get(web.fragment).data["status"]["project"] == "cache"
        finally:
            process.terminate()
        rest, said = process.communicate(timeout=60)
    assert (rest, "Traceback" in said) == ("", False)
    assert process.returncode == 0 or sys.platform == "win32"


def test_a_port_that_is_taken_is_refused(here):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("ui", "--no-open", "--port", taken.getsockname()[1])
    assert (result.exit_code, "`--port`" in result.stderr) == (2, True)


@pytest.mark.parametrize("missing", ["uvicorn", "markdown_it"])
def test_without_the_extra_it_says_how_to_install_it(here, monkeypatch, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    result = cli("ui", "--no-open")
    assert (result.exit_code, '".[ui]"' in result.stderr) == (2, True)
