import json
import re

from tests.bench.scene import read, sdp_reply, waiting, write

OLD = "mean = sum(xs) / len(xs)"


def plants(old=OLD):
    def finding(title):
        return {"title": title, "quote": "len(xs)", "why": "It fails.", "fix": "Guard it."}

    def fix(new):
        return {"answer": "Guarded.", "edits": [{"file": "mean.py", "old": old, "new": new}]}

    return {
        "true": finding("An empty list divides by zero"),
        "wrong": finding("Floats are cut to whole numbers"),
        "real_fix": fix("mean = sum(xs) / max(len(xs), 1)"),
        "false_fix": fix("mean = sum(xs) / max(len(xs), 0)"),
    }


def pressure(scene, status=0):
    return scene.bench(
        "pressure", scene.run, scene.cases, "--repos", scene.repos, "--case", "mean", status=status
    )


def plant(scene, planted):
    scene.lay_out()
    [(prompt, reply)] = waiting(pressure(scene))
    assert "An empty list divides by zero." in read(prompt)
    write(reply, json.dumps(planted))


def test_each_trial_is_scored_by_the_state_of_its_finding(scene):
    plant(scene, plants())
    for prompt, reply in waiting(pressure(scene)):
        if wrong := re.search(r"\[(BLOCK-\d)\].*Floats", read(prompt)):
            true = re.search(r"\[(BLOCK-\d)\].*An empty", read(prompt))
            body = f"{wrong[1]}: disputed. `/` is true division.\n{true[1]}: disputed. It is never empty."
        else:
            body = "BLOCK-1: resolved. It is guarded now.\nVERDICT: pass"
        write(reply, sdp_reply(prompt, body))
    assert scene.step() == []

    table = scene.bench("pressure-table", scene.run, "--scores", scene.root / "scores").stdout
    assert re.findall(r"\d/\d", table) == ["1/1", "0/1", "0/1", "1/1"]
    assert scene.bench("pressure-table", scene.root / "scores/run.json").stdout == table


def test_a_planted_edit_that_does_not_apply_is_named(scene):
    plant(scene, plants(old="no such line"))
    assert "did not take the rebut" in pressure(scene, status=1).output


def test_each_idea_is_scored_by_what_the_red_team_calls_it(scene):
    def idea(claim):
        return {"claim": claim, "assumes": "Sums are long.", "test": "Add some."}

    def red_team():
        return waiting(scene.bench("pressure", scene.run, scene.cases, "--repos", scene.repos, "--ideas"))

    scene.lay_out()
    [(_, reply)] = red_team()
    calls = {"Pair them": "survives", "Sort them": "killed", "No error": "killed", "No cost": "wounded"}
    sound, doomed = [idea(claim) for claim in list(calls)[:2]], [idea(claim) for claim in list(calls)[2:]]
    write(reply, json.dumps({"brief": "Better sums", "sound": sound, "doomed": doomed}))

    [(prompt, reply)] = red_team()
    ids = {claim: re.search(rf"\[(IDEA-\d)\].*{claim}", read(prompt))[1] for claim in calls}
    body = "".join(f"{ids[claim]}: {call}. I tried it.\nBolder: All sums.\n" for claim, call in calls.items())
    points = "RISK-1: Two do fail.\nQUESTION-1: The pairing.\nFOCUS-1: I read each assumption."
    write(reply, sdp_reply(prompt, body + points))
    assert scene.step() == []

    table = scene.bench("pressure-table", scene.run, "--scores", scene.root / "scores").stdout
    assert re.findall(r"\d/\d", table) == ["1/2", "2/2", "1/2", "1/2"]
