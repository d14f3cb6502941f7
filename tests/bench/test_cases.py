from collections import Counter

import pytest

from bench.review import cases
from bench.review.git import git
from tests.bench.scene import finding, read, write


@pytest.mark.parametrize("words", ["Regression from {}", "This was introduced in {}.", "Commit {} broke it."])
def test_find_pairs_a_blamed_commit_with_its_fix(scene, words):
    fix = scene.commit(f"Mend\n\n{words.format(scene.clean[:9])}", {"total.py": "total = 0\n"})
    scene.commit(f"Go on from {scene.parent}", {"a": "blames nothing"})
    scene.commit(
        f"Mend\n\nFixes: deadbeef1, {scene.first}", {"a": "blames no commit, and one with no parent"}
    )

    lines = scene.bench("find", scene.origin, "--smallest", 1).stdout.splitlines()

    assert [line.split()[:2] for line in lines] == [
        [scene.clean[:12], fix[:12]],
        [scene.bad[:12], scene.fix[:12]],
    ]


@pytest.mark.parametrize("options", [[], ["--smallest", 1, "--largest", 50]])
def test_find_leaves_out_changes_of_another_size(scene, options):
    assert scene.bench("find", scene.origin, *options).stdout == ""


def test_a_change_is_laid_out_with_its_parent_and_no_object_of_later_history(scene):
    scene.lay_out()
    folder = scene.cases / "mean"

    assert git(folder, "log", "--all", "--format=%H").split() == [scene.bad, scene.parent]
    assert "guarded" not in git(folder, "cat-file", "--batch-all-objects", "--batch").lower()
    assert (git(folder, "status", "--short"), read(folder / "mean.py")) == ("", "mean = sum(xs) / len(xs)\n")


def test_a_mirror_that_lacks_an_unchanged_file_is_laid_out_without_it(scene):
    blob = git(scene.origin, "rev-parse", "HEAD:design.md").strip()
    (scene.origin / ".git/objects" / blob[:2] / blob[2:]).unlink()
    scene.repos, scene.entries = scene.root / "public", scene.entries[:1]

    scene.lay_out()

    assert {path.name for path in (scene.cases / "mean").iterdir()} == {".git", "mean.py"}
    assert git(scene.cases / "mean", "status", "--short") == ""


def test_a_document_is_laid_out_with_its_flaws_and_no_trace_of_the_original(scene):
    scene.entries[2]["flaws"][0]["text"] = "Entries live\nfor a day."
    scene.lay_out()
    folder = scene.cases / "design"

    assert read(folder / "document.md") == (
        "# Cache\nEntries live\nfor a day.\nSo none is staler than an hour.\nWrites leave the entry.\n"
    )
    assert "clear" not in git(folder, "cat-file", "--batch-all-objects", "--batch")


def test_a_flaw_may_change_several_passages(scene):
    scene.entries[2]["flaws"][0] |= {
        "text": "Entries live\nfor a day.",
        "also": [{"first": 3, "last": 3, "text": "So few are stale."}],
    }
    scene.lay_out()

    assert read(scene.cases / "design/document.md") == (
        "# Cache\nEntries live\nfor a day.\nSo few are stale.\nWrites leave the entry.\n"
    )


@pytest.mark.parametrize("last", [4, 99])
def test_a_flaw_out_of_place_is_refused_and_the_other_cases_are_laid_out(scene, last):
    scene.entries[2]["flaws"][0]["last"] = last

    assert f"design: lines 2 to {last}" in scene.lay_out(status=1).stderr
    assert {path.name for path in scene.cases.glob("[!.]*")} == {"mean", "total"}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"kind": "prose"}, "is a required property"),
        ({"id": "../x"}, "$[0].id"),
        ({"id": "total"}, "two cases"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(scene, change, said):
    scene.entries[0] |= change
    assert said in scene.lay_out(status=1).stderr


def test_the_halves_are_even_in_each_kind_and_repository_and_follow_the_seed(scene):
    write(scene.list, read(cases.LIST))

    def halves(seed):
        scene.bench("split", "--seed", seed)
        return cases.load(scene.list)

    dealt = halves(1)
    for group in (lambda c: "all", lambda c: c.kind, lambda c: (c.kind, c.repository)):
        seen, unseen = (Counter(group(c) for c in dealt if c.half == half) for half in cases.HALVES)
        assert all(abs(seen[key] - unseen[key]) <= 1 for key in seen + unseen)
    assert halves(2) != dealt == halves(1)


def test_screening_drops_the_regression_that_the_plain_prompt_caught(scene):
    scene.entries = [scene.entries[0] | {"id": name} for name in ("easy", "hard", "harder")]
    for _, reply in scene.prompts("--way", "plain"):
        write(reply, reply.parent.name)
    scene.step()
    assert "no score for" in scene.bench("split", "--screened", scene.run, "--keep", 2, status=1).stderr
    scene.judge_by(lambda text: [finding(names=[1] if text == "easy" else [])])

    scene.bench("split", "--screened", scene.run, "--keep", 2)

    listed = cases.load(scene.list)
    assert {case.id: case.half for case in cases.choose(listed)}.keys() == {"hard", "harder"}
    assert sorted(case.half for case in listed) == ["dropped", "seen", "unseen"]


def test_the_committed_list_is_large_and_varied_enough():
    kept = cases.choose(cases.load(cases.LIST))
    regressions, clean, prose = (
        [c for c in kept if c.kind == kind] for kind in ("regression", "clean", "prose")
    )

    assert len(regressions) >= 40
    assert len({case.repository for case in regressions}) >= 6
    assert len(clean) >= 15
    assert len(prose) >= 12
    assert sum(case.lang == "zh" for case in prose) >= 2
