import pytest

from sdp.flows.debate.claims import has_evidence
from sdp.flows.discussion.substance import adds_something

ADMISSIONS = (
    "I have no evidence for this.|I have none.|I cannot name any source.|I don't have any."
    "|None that I can cite."
    "|There is no hard data on this.|Sorry, I can't cite a source for it.|Just my intuition."
    "|counter-example: none"
    "|我没有证据。|我无法给出任何来源。|暂时没有。|目前没有证据支持这一点。|我拿不出证据|只是我的直觉。"
)
EVIDENCE = (
    "None of the 40 runs passed.|No data was lost in 40 runs.|Nothing in the spec forbids it."
    "|There is no index on the table."
    "|I cannot open the page with 500 users.|I have no source. Counter-example: 0.1 + 0.2 is not 0.3."
    "|没有索引时查询要 4 秒。|无缓存时延迟翻倍。"
)


@pytest.mark.parametrize("text", ADMISSIONS.split("|"))
def test_admitting_to_no_evidence_is_no_evidence(text):
    assert not has_evidence(f"disagree. Evidence: {text}", [])
    assert not has_evidence(f"不同意。证据：{text}", [])


@pytest.mark.parametrize("text", EVIDENCE.split("|"))
def test_evidence_may_open_with_a_negative(text):
    assert has_evidence(f"disagree. Evidence: {text}", [])


@pytest.mark.parametrize(
    "text",
    [
        "Yes, exactly right.",
        "I have nothing to add to CLAIM-1.",
        "是的，完全正确，我没有补充。",
        "说得很有道理。",
    ],
)
def test_assent_adds_nothing_however_long(text):
    assert not adds_something(f"agree. {text}")


@pytest.mark.parametrize("text", ["Two is a floor.", "Only under load.", "二是下限。"])
def test_a_short_limit_adds_something(text):
    assert adds_something(f"agree. {text}")


def test_the_admission_that_a_repair_note_invites_is_flagged(debate):
    assert debate.round().refused(inference="CLAIM-1: disagree. It is dear.") == ["no_reason"]
    assert debate.send({"inference": "CLAIM-1: disagree. Evidence: I have none."})["ok"]
    assert debate.claim("CLAIM-1")["flags"] == ["no_evidence"]
