"""An agent sees what the tests say, and can run nothing."""

from tests.proof import shop


def test_no_tool_runs_the_tests_or_a_reproducer(host, reviewer, here, tmp_path):
    mark = tmp_path / "ran"
    (here / "prices.py").write_text(shop.PRICES, encoding="utf-8")
    desk = shop.start(tests=[f'echo 1 > "{mark}"']).reply(shop.review_with(f"open({str(mark)!r}, 'w')"))
    status = host("submit", handoff=desk.handoff["id"], reply=desk.wrap(shop.GOOD_FIX))["status"]
    assert "no tool runs them" in status["next"]
    assert "sdp -C workspace/prices test" in status["for_the_person"][0]

    desk.project.skip_tests()
    (here / "more.py").write_text("MORE = 1\n", encoding="utf-8")
    host("add_files", paths=["more.py"])
    reviewer.says(check=shop.RESOLVED)
    assert host.run()["status"]["state"] == "gate"
    assert "The tests have not run on v3." in host("gate")["alarms"]
    assert not mark.exists()
