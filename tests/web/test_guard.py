import json

import pytest

from sdp.web.guard import MAX_BODY_BYTES
from tests.support import PASS


@pytest.mark.parametrize("path", ["", "js/main.js", "api/projects", "api/projects/cache/report.html"])
def test_every_address_needs_the_token(desk, web, path):
    assert web.send("GET", web.prefix + path).status == 200
    for prefix in ("/", "//", f"/{'0' * 32}/", f"{web.prefix[:-2]}/", "/%E4%B8%AD/"):
        refused = web.send("GET", prefix + path)
        assert refused.status == 403
        assert web.prefix.strip("/") not in refused.text


def test_each_start_has_a_token_of_its_own(serve):
    one, other = serve(), serve()
    assert other.send("GET", one.prefix).status == 403


def test_it_answers_only_under_its_own_name(web):
    assert web.send("GET", web.prefix, Host=f"localhost:{web.port}", Origin=None).status == 200
    for host in (f"sdp.example:{web.port}", "127.0.0.1", f"localhost:{web.port}.example"):
        assert web.send("GET", web.prefix, Host=host, Origin=None).status == 403


@pytest.mark.parametrize("origin", [None, "null", "https://sdp.example", "http://127.0.0.1:1"])
def test_only_its_own_page_can_pass_a_gate(desk, web, origin):
    desk.reply(PASS)
    path = f"{web.prefix}api/projects/cache/approve"
    body = json.dumps({"gate": "final", "shown": desk.project.gate()["shown"]})

    assert web.send("POST", path, body, Origin=origin).status == 403
    assert web.send("GET", path, body).status == 405
    assert desk.status["state"] == "gate"
    assert web.send("POST", path, body).status == 200
    assert desk.status["state"] == "done"


def test_every_response_carries_the_content_policy(web):
    for path in (web.prefix, f"{web.prefix}api/projects/none", f"{web.prefix}none", "/"):
        headers = web.send("GET", path).headers
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert headers["referrer-policy"] == "same-origin"


def test_no_address_reaches_a_file_or_a_project_outside(desk, web):
    for path in ("../app.py", "js/../../app.py", "%2e%2e/app.py"):
        assert web.send("GET", web.prefix + path).status == 404
    for key in ("..", "%2e%2e", "..%2Fworkspace%2Fcache"):
        assert web.get(f"/{key}").status in (400, 404)


def test_a_request_past_the_limit_is_refused_unread(web):
    refused = web.send("POST", f"{web.prefix}api/projects", Content_Length=str(MAX_BODY_BYTES + 1))
    assert (refused.status, "32 MB" in refused.text) == (413, True)
