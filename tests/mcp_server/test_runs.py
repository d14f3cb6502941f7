"""Asking the other seats."""

import sdp
from sdp.watch.seating import keep_seat
from tests.mcp_server.host import until
from tests.support import REBUT


def test_a_slow_reviewer_is_polled_and_asked_only_once(host, reviewer):
    reviewer.hold.touch()
    host.start()
    assert host("run_seat", wait=0)["running"]
    until(lambda: reviewer.calls)
    assert host("run_seat", wait=0)["running"]
    assert "poll_run" in host("poll_run", wait=0)["status"]["next"]
    reviewer.hold.unlink()
    until(lambda: not host("poll_run")["running"])
    assert host("poll_run")["usage"][0]["requests"] == len(reviewer.calls) == 1


def test_a_stopped_run_leaves_the_handoff_for_the_next(host, reviewer):
    reviewer.hold.touch()
    waiting = host.start()["handoffs"]
    host("run_seat", wait=0)
    until(lambda: reviewer.calls)
    other = host.start()["project"]
    assert "a run is going in workspace/cache" in host.refused("run_seat", project=other)
    stopped = host("stop_run", project="cache")
    assert (stopped["running"], stopped["status"]["handoffs"]) == (False, waiting)
    reviewer.hold.unlink()
    assert host.run(project="cache")["status"]["open_blocking"] == 1


def test_a_route_that_fails_is_no_verdict(host, reviewer):
    reviewer.says()
    host.start()
    ended = host.run()
    assert "Out of quota." in ended["error"]
    assert (ended["status"]["state"], ended["status"]["verdict"]) == ("waiting", None)
    assert "Paste" in ended["status"]["for_the_person"][0]


def test_with_no_route_the_person_is_asked_for_one(serve):
    host = serve()
    host.start()
    assert "sdp seat reviewer ROUTE" in host.refused("run_seat")
    assert "started no run" in host.refused("poll_run")


def test_the_agent_cannot_name_a_route(serve, reviewer):
    host = serve()
    host.start()
    assert "no argument 'route'" in host.refused("run_seat", route=reviewer.route)
    assert "no handoff waits" in host.refused("run_seat", seat=f"reviewer={reviewer.route}")
    assert not reviewer.calls


def test_a_kept_route_for_all_seats_leaves_the_agents_own_to_the_agent(serve, reviewer):
    keep_seat("all", reviewer.route)
    host = serve()
    host.start()
    assert host.run()["status"]["handoffs"][0]["yours"]
    assert "next_handoff" in host.refused("run_seat")
    assert len(reviewer.calls) == 1


def test_a_cap_holds_for_all_runs_together(serve, reviewer):
    host = serve(seats={"reviewer": reviewer.route}, max_requests=1)
    host.start()
    host.run()
    host.reply(REBUT)
    capped = host.run()
    assert "No more is sent" in capped["messages"][-1]
    assert "cap" in capped["status"]["next"]
    assert (len(reviewer.calls), sdp.Project().status()["state"]) == (1, "waiting")
