"""A notebook is reviewed as its cells, and edits go back into them."""

import json

import pytest

from sdp.model.errors import InputError
from tests.support import ANSWERS, Desk, edit

PICTURE = "iVBOR" * 200


def code(source, *outputs):
    return {
        "cell_type": "code",
        "execution_count": 1,
        "metadata": {"a": 1},
        "outputs": [*outputs],
        "source": source,
    }


def saved(cells, **form):
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, **{"indent": 1, "ensure_ascii": False, **form}) + "\n"


def cells():
    return [
        {
            "cell_type": "markdown",
            "metadata": {},
            "source": [f"# Größe ![](data:image/png;base64,{PICTURE})"],
        },
        code(["import math\n", "x = 1"], {"output_type": "stream", "name": "stdout", "text": ["1%\r99%\n"]}),
        code(["plot(x)\n"], {"output_type": "display_data", "data": {"image/png": PICTURE}, "metadata": {}}),
        code("'''\n[cell 1: code]\n'''", {"output_type": "display_data", "data": {"text/html": "<b>"}}),
    ]


@pytest.fixture
def rebutting(home):
    home.write({"n.ipynb": saved(cells())})
    return Desk.start("n.ipynb", mode="lite").reply(ANSWERS + "BLOCK-1: It is wrong\nVERDICT: revise")


def applied(desk, *edits):
    desk.reply("BLOCK-1: fixed. Done.\n" + "".join(edit(old, new, "n.ipynb") for old, new in edits))
    desk.project.approve(desk.project.gate()["id"])
    desk.project.apply()
    assert desk.project.apply()["written"] == []


def test_a_notebook_comes_as_cells_and_outputs_with_no_encoded_picture(rebutting):
    work = rebutting.project.work()
    assert "[cell 2: code]\nimport math\nx = 1\n\n[output of cell 2]\n99%\n" in work["files"]["n.ipynb"]
    assert "iVBOR" not in rebutting.text
    assert work["left_out"]["parts of n.ipynb"] == "an output (text/html)"


WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        ({"output_type": "hologram"}, "[not shown: an unknown output (hologram)]"),
        ({"data": {WIDGET: {}, "text/plain": "Slider()"}}, f"Slider()\n[not shown: an output ({WIDGET})]"),
        ({"data": {"text/html": "<table>", "text/plain": "a  b"}}, "a  b"),
        (
            {"output_type": "error", "ename": "E", "evalue": "x", "traceback": ["f"]},
            "E: x [not shown: a traceback]",
        ),
    ],
)
def test_an_output_is_shown_whole_or_named(home, output, shown):
    home.write({"n.ipynb": saved([code("f()", {"output_type": "display_data"} | output)])})
    assert home.gather("n.ipynb").files["n.ipynb"].endswith(f"[output of cell 1]\n{shown}\n")


@pytest.mark.parametrize("form", [{}, {"indent": 2, "ensure_ascii": True}, {"indent": None}])
def test_an_edit_changes_its_cell_and_nothing_else(home, rebutting, form):
    home.write({"n.ipynb": saved(cells(), **form)})
    applied(rebutting, ("x = 1", "x = 2\ny = 3"), ("# Größe", "# Maß"))
    wanted = cells()
    wanted[0]["source"] = [wanted[0]["source"][0].replace("Größe", "Maß")]
    wanted[1]["source"] = ["import math\n", "x = 2\n", "y = 3"]
    assert (home.root / "n.ipynb").read_text("utf-8") == saved(wanted, **form)


@pytest.mark.parametrize(
    "heads", ["[new cell: code]\nf()\n\n[cell 3: code]", "[cell 3: code]\nf()\n\n[cell 4: code]"]
)
def test_a_new_cell_takes_no_other_cells_outputs(home, rebutting, heads):
    applied(rebutting, ("[cell 3: code]", heads))
    new = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": ["f()"]}
    assert json.loads((home.root / "n.ipynb").read_bytes())["cells"] == [*cells()[:2], new, *cells()[2:]]


@pytest.mark.parametrize(("old", "new"), [("99%", "100%"), ("x = 1", "x = (1")])
def test_an_edit_to_an_output_or_one_that_breaks_a_cell_is_refused(rebutting, old, new):
    assert rebutting.refused("BLOCK-1: fixed. Done.\n" + edit(old, new, "n.ipynb")) == ["bad_edit"]


@pytest.mark.parametrize("text", ['{"cells": [', "[]", '{"worksheets": []}', '{"cells": [{"source": 1}]}'])
def test_a_damaged_notebook_is_refused_with_the_cause(home, text):
    home.write({"n.ipynb": text})
    with pytest.raises(InputError, match="a damaged notebook"):
        home.gather("n.ipynb")


def test_a_changed_notebook_is_a_diff_of_its_cells(repo):
    repo.commit({"n.ipynb": saved(cells())})
    repo.write({"n.ipynb": saved(cells()).replace("x = 1", "x = 2")})
    work = repo.gather(diff="HEAD")
    assert work.base["n.ipynb"].replace("x = 1", "x = 2") == work.files["n.ipynb"]
    assert "iVBOR" not in work.files["n.ipynb"]
