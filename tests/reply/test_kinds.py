"""A kind of reply works by its description alone, as lines and as JSON."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from sdp.messages import table
from sdp.registry import all_kinds
from sdp.reply.schema import schema_for
from sdp.resources import data_dir
from sdp.views.records import to_document
from tests.reply import samples as s
from tests.reply.samples import (
    ATTACKING,
    OUTSIDE,
    PANEL,
    STRICT,
    accepted,
    codes,
    handoff_ids,
    meaning,
    read,
    reply,
)


def test_new_ids_words_and_fields_need_no_code():
    text = reply(
        "Idea 1: too small. 1%.",
        "PRIOR-1: Memo\nSame: The key.",
        "Overall risk: **High**",
        "SCORE: 7/10",
        "PLAN: Wait.\nThen go.",
    )
    one = accepted(ATTACKING, text)
    assert one.answers[0].status == "too-small"
    assert one.raised[0].parts == {"Same": "The key."}
    assert one.fields == {"OVERALL-RISK": "high", "SCORE": "7", "PLAN": "Wait.\nThen go."}
    assert meaning(ATTACKING, json.dumps(to_document(one))) == to_document(one)


@pytest.mark.parametrize("score", ["11", "7.5", "6-7", "6 or 7", "4/5", "about 7"])
def test_a_number_is_whole_plain_and_within_bounds(score):
    text = reply("IDEA-1: survives", "OVERALL-RISK: low", f"SCORE: {score}")
    assert codes(ATTACKING, text) == ["ambiguous value SCORE"]


@pytest.mark.parametrize(
    "risk", ["low|medium|high", "low-medium", "low to medium", "low - medium", "not high"]
)
def test_a_range_of_words_is_none_of_them(risk):
    assert codes(ATTACKING, reply("IDEA-1: survives", f"OVERALL-RISK: {risk}")) == [
        "ambiguous value OVERALL-RISK"
    ]


def test_a_points_required_line_is_asked_for():
    first = reply("IDEA-1: survives", "PRIOR-1: Memo", "OVERALL-RISK: low")
    assert codes(ATTACKING, first) == ["missing_part point_field PRIOR-1 Same"]
    assert len(accepted(ATTACKING, first, reply("PRIOR-1: Memo\nSame: The key.")).raised) == 1


@pytest.mark.parametrize(
    "tries", [[reply(OUTSIDE, STRICT)], [reply(STRICT) + reply(OUTSIDE)], [reply(STRICT), reply(OUTSIDE)]]
)
def test_each_member_gets_a_reply_of_its_own(tries):
    judgement = read(PANEL, *tries)
    assert judgement.problems == []
    said = [(one.member, one.answers[0].status) for one in judgement.replies]
    assert said == [("strict", "survives"), ("outside reader", "too-small")]


def test_a_missing_member_and_a_point_of_nobodys_are_named():
    assert codes(PANEL, reply(STRICT)) == ["missing_part member outside reader"]
    assert codes(PANEL, reply("PRIOR-1: Memo", STRICT, OUTSIDE)) == ["ambiguous member"]


@pytest.mark.parametrize("around", ["{}", "Here it is:\n```json\n{}\n```\nAnything else?", reply("{}")])
def test_a_replys_own_document_reads_as_the_same_reply(around):
    for asked, text in ((s.GENERATING, s.GENERATED), (s.REVIEWING, s.REVIEWED), (s.REBUTTING, s.REBUTTED)):
        document = meaning(asked, text)
        assert meaning(asked, around.format(json.dumps(document, indent=2))) == document


def test_json_meets_the_same_checks():
    document = {
        "handoff": s.ID,
        "answers": {"BLOCK-1": "mostly resolved"},
        "findings": [{"title": "Leak", "severity": None}],
    }
    data = json.dumps(document).encode()
    assert handoff_ids(data) == [s.ID]
    assert codes(s.CHECKING, data, named=False) == [
        "ambiguous status BLOCK-1",
        "no_severity",
        "missing_part field VERDICT",
    ]


@pytest.mark.parametrize(
    "text",
    [
        '{"answers": []}',
        '{"verdict": "pass", "issues": ["Leak"]}',
        '{"verdict": "reject", "verdict": "pass"}',
    ],
)
def test_json_of_another_shape_is_refused_whole(text):
    assert codes(s.CHECKING, text) == ["not_a_reply json"]


def test_the_shipped_schemas_are_those_of_the_descriptions():
    shipped = {path.name: json.loads(path.read_bytes()) for path in data_dir("schemas").glob("*.schema.json")}
    del shipped["delivery-handoff.schema.json"]  # of a handoff, and no kind of reply
    assert shipped == {f"{kind.name}.schema.json": schema_for(kind) for kind in all_kinds()}, (
        "run scripts/make-schemas"
    )
    for schema in shipped.values():
        Draft202012Validator.check_schema(schema)


def test_the_manual_lists_every_code_and_detail():
    manual = (Path(__file__).parents[2] / "docs" / "replies.md").read_text(encoding="utf-8")
    cases = [name for case in table("problem", "en") if "." in case for name in case.split(".")]
    assert [name for name in cases if f"`{name}`" not in manual] == []
