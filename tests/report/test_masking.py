"""A report is passed on, so it shows no secret."""

import json
from base64 import b64encode
from hashlib import sha512

import pytest

from tests.support import ANSWERS, DESIGN, PASS, Desk, cli

RANDOM = "Zq8Lm2Xv7Rt4Bn9" + "Kd3Wp6Hs1Fy5Jc0Ga"
BODY = [b64encode(sha512(bytes([n])).digest()).decode()[:64] for n in range(12)]
PEM = "\n".join(["-----BEGIN RSA PRIVATE" + " KEY-----", *BODY, "-----END RSA PRIVATE KEY-----"])
NOTE = "seems to be a secret"


def everything(desk):
    forms = [cli("report", "--format", form).output for form in ("md", "html", "comment", "sarif")]
    return [(desk.dir / "report.md").read_text("utf-8"), *forms]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (f"key = sk-ant-{RANDOM}_{RANDOM}", [RANDOM[:8], RANDOM[-8:]]),
        (f"password: {RANDOM[:9]}#@~~{RANDOM[9:]}", [RANDOM[:8], RANDOM[-8:]]),
        ("Use postgres://app:k9zq[2]@db.corp/prices", ["k9zq"]),
        (PEM, [line[20:40] for line in BODY]),
        (json.dumps({"private_key": PEM}), [line[20:40] for line in BODY]),
    ],
)
def test_a_secret_that_is_held_back_from_handoffs_is_masked(desk, here, text, parts):
    desk.reply(PASS)
    (here / "cache.md").write_text(f"{DESIGN}\n{text}\nThe end.\n", encoding="utf-8")
    desk.project.add("cache.md")
    desk.project.approve("final")
    reports = everything(desk)
    assert [part for part in parts if any(part in report for report in reports)] == []
    assert all(NOTE in report and "••••" in report and "The end." in report for report in reports[:3])
    assert text in desk.project.work()["files"]["cache.md"]


def test_a_secret_that_a_reviewer_repeats_with_no_name_is_masked_even_where_it_is_cut(here):
    (here / "cache.md").write_text(f"{DESIGN}password = {RANDOM}\n", encoding="utf-8")
    finding = f"BLOCK-1: {'Long. ' * 23}It is {RANDOM}\nQuote: {RANDOM}\n"
    desk = Desk.start(allow_secrets=True)
    desk.reply(f"{ANSWERS}{finding}VERDICT: revise").project.reject("final", abandon=True)
    for report in everything(desk):
        assert RANDOM[:8] not in report
        assert NOTE in report


def test_a_report_with_no_secret_says_nothing_of_masks(desk):
    assert not any(NOTE in report or "••••" in report for report in everything(desk.reply(PASS)))
