"""The page offers a handoff's figures as a download."""

from pathlib import Path

from tests.pictures import colours, picture
from tests.support import Desk


def test_the_figures_are_a_download_beside_the_handoff(here, page, web):
    (here / "a.md").write_text("![](a.png)", encoding="utf-8")
    (here / "a.png").write_bytes(picture("red"))
    desk = Desk.start("a.md")
    page.goto(f"{web.address}#/a")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the figures").click()
    assert download.value.suggested_filename == Path(desk.handoff["figures_path"]).name
    assert colours(download.value.path().read_bytes()) == ["red"]
