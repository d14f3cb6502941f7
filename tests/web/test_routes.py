"""Routes that the page names, for one project or for all. The API is a mock on loopback."""

import json
import threading

import pytest
from playwright.sync_api import expect

from sdp.watch.seating import keep_seat, seats_readiness
from tests.routes.fakes import KEY, Server, error
from tests.web.client import eventually
from tests.web.person import confirm, from_menu, press


@pytest.fixture
def api(monkeypatch):
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        yield server
        server.shutdown()


def keep(web, seat, route):
    return web.send("POST", f"{web.prefix}api/seats", json.dumps({"seat": seat, "route": route}))


def kept():
    return {one["seat"]: one["route"] for one in seats_readiness()}


def told(web):
    return str(web.get("/cache").data["messages"])


def test_an_api_answers_up_to_its_cap_and_a_kept_route_is_taken_back(api, desk, web, page):
    page.goto(f"{web.address}#/cache")
    from_menu(page, "Keep a route…")
    page.get_by_label("Seat").select_option("author")
    page.get_by_label("Route", exact=True).fill("api:openai/writer")
    confirm(page, "Keep it")
    assert kept() == {"author": "api:openai/writer"}

    from_menu(page, "Let an API answer…")
    page.get_by_label("reviewer").fill("api:openai/critic")
    page.get_by_label("this many requests").fill("2")
    confirm(page, "Go on")
    expect(page.locator('[data-handoff*="check"]')).to_be_visible()
    assert [seen.body["model"] for seen in api.seen] == ["critic", "writer"]
    from_menu(page, "Let an API answer…")
    expect(page.get_by_label("author")).to_be_visible()  # though no handoff waits for that seat
    confirm(page, "Cancel")

    from_menu(page, "Keep a route…")
    press(page.locator(".kept"), "Paste instead")
    expect(page.locator(".kept")).to_have_count(0)
    assert kept() == {}


@pytest.mark.parametrize("route", ["cmd:no-such-program", "cli:claude", " CMD:x", "plugin:x", "file:x"])
def test_a_route_that_runs_a_program_is_never_set_from_the_page(desk, web, route):
    for refused in (keep(web, "all", route), web.post("/cache/run", seats={"ann": route})):
        assert "only an API's route" in refused.data["error"]["cause"]
    assert kept() == {}


def test_the_words_of_a_kept_command_stay_off_the_page(web):
    keep_seat("ann", "cmd:no-such-program --key hidden-word")
    shown = web.send("GET", f"{web.prefix}api/seats")
    assert [one["route"] for one in shown.data["kept"]] == ["cmd:…"]
    assert "hidden-word" not in shown.text


def test_keeping_a_route_renews_no_cap(api, desk, web):
    web.post("/cache/run", seats={"reviewer": "api:openai/test"}, max_requests=1)
    eventually(lambda: web.get("/cache").data["status"]["open_blocking"])
    assert keep(web, "author", "api:openai/test").status == 200
    eventually(lambda: told(web) != "[]")
    assert len(api.seen) == 1


def test_a_cap_on_tokens_holds_a_request_back(api, desk, web):
    web.post("/cache/run", seats={"reviewer": "api:openai/test"}, max_requests=5, max_tokens=10)
    eventually(lambda: "tokens" in told(web))
    assert api.seen == []


def test_a_failure_that_is_past_is_forgotten(api, desk, web):
    answers, api.script = api.script, [error(401)]
    run = {"seats": {"reviewer": "api:openai/test"}, "max_requests": 2}
    web.post("/cache/run", **run)
    eventually(lambda: "Their own words." in told(web))

    api.script = answers
    web.post("/cache/run", **run)
    eventually(lambda: web.get("/cache").data["status"]["open_blocking"])
    assert "Their own words." not in told(web)
