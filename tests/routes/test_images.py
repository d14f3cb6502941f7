"""Figures go by API as images, where the model takes them."""

import base64
import json
import re

import pytest

from tests.pictures import colour, picture
from tests.routes.fakes import error, says
from tests.routes.test_api import every_shape, review
from tests.support import Desk


@pytest.fixture
def desk(here):
    (here / "a.md").write_text("![](a.png) ![](b.png)", encoding="utf-8")
    (here / "a.png").write_bytes(picture("red"))
    (here / "b.png").write_bytes(picture("blue"))
    return Desk.start("a.md")


@every_shape
def test_each_shape_sends_the_figures_before_the_handoff(desk, server, provider):
    handoff = desk.text
    review(desk, provider)
    *images, text = server.seen[0].content
    kind = {"openai": "image_url", "responses": "input_image", "anthropic": "image"}[provider]
    assert [image["type"] for image in images] == [kind, kind]
    sent = re.findall(r"/9j/[\w+/=]+", json.dumps(images))
    assert [colour(base64.b64decode(data)) for data in sent] == ["red", "blue"]
    assert text["text"] == handoff


@pytest.mark.parametrize("refusal", [error(400), error(404, "No endpoints found that support image input")])
def test_a_model_that_takes_no_images_gets_the_text_and_the_report_says_so(desk, server, refusal):
    server.script = [refusal, says()]
    assert review(desk)["verdict"] == "revise"
    assert [isinstance(seen.content, str) for seen in server.seen] == [False, True]
    assert "did not show that it had the figures" in desk.project.report()["markdown"]
