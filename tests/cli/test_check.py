import json

from click.testing import CliRunner

import sdp
from sdp.cli.main import main

PROMISED = ["out", "--file", "report.md", "--file", "data.csv", "--section", "Risks"]


def check(*args):
    return CliRunner().invoke(main, ["check", *args])


def test_a_draft_fails_until_it_holds_all_that_was_promised(here):
    (out := here / "out").mkdir()
    (out / "report.md").write_bytes(b"# Summary\nSavings: TBD\n")
    failed = check(*PROMISED)
    assert failed.exit_code == 1
    assert failed.output.splitlines() == [
        "data.csv: this promised file is missing",
        "out/report.md: line 2: a placeholder is left: Savings: TBD",
        "no file has the promised section 'Risks'",
        "Failed: 3 problems in 1 file.",
    ]

    (out / "report.md").write_bytes(b"# Summary\nSavings: 4%\n# Risks\nNone.\n")
    (out / "data.csv").write_bytes(b"year,savings\n")
    passed = check(*PROMISED, "--json")
    assert passed.exit_code == 0
    assert json.loads(passed.stdout) == sdp.check_structure("out", files=["data.csv"], sections=["Risks"])


def test_with_no_path_it_says_what_to_name(here):
    result = check()
    assert result.exit_code == 2
    assert "`sdp check PATH`" in result.stderr
