"""An ordinary reply runs no code of a feature that its project does not use."""

from bench.one_reply import functions_run_by, import_everything, project_with_a_saved_reply

MOST_FILES = 77
UNUSED = """engine/deciding engine/forms flows/round/joining handoff/figures handoff/parts intake/due
    outbound/cited_material outbound/follow_ups reply/parse/groups reply/parse/hedges reply/reproducers
    reply/requests views/estimate views/evidence views/refused views/reviewers work/compare/diff
    workspace/figures workspace/left_out workspace/reference"""


def test_one_reply_runs_code_in_few_files(here):
    import_everything()
    project = project_with_a_saved_reply()

    ran = functions_run_by(project.status).keys()

    assert project.status()["handoffs"][0]["kind"] == "rebut"
    assert "reply/judge.py" in ran
    assert not ran & {f"{name}.py" for name in UNUSED.split()}
    assert len(ran) <= MOST_FILES
