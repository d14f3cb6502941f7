"""Times a scan of a 100-slide deck for 200 terms against python-pptx opening it and walking its text.

Run: .venv/bin/python bench/scan.py. Exit status 1 if the scan takes more than twice as long.
"""

import io
import random
import re
import statistics
import string
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import regex
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from sdp.checks import matcher
from sdp.checks.scan import scan_files
from sdp.checks.terms import term
from sdp.model.flow_data import Term

SLIDES, RUNS, TARGET = 100, 15, 2.0
WORDS = re.findall(
    r"\w+", "revenue margin growth market share cost plan risk the of in and by 收入 增长 café 2025"
)
BOX = (0, 0, 900_000, 900_000)


def make_terms(rng: random.Random) -> list[Term]:
    def name() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=7)).title()

    names = [name() for _ in range(100)] + [f"Project {name()}" for _ in range(60)]
    names += ["".join(chr(rng.randrange(0x4E00, 0x9000)) for _ in range(3)) for _ in range(30)]
    patterns = [rf"\b{name()}(ed|s)?\s+returns?\b" for _ in range(10)]
    return [*map(term, names), *(term(pattern, pattern=True) for pattern in patterns)]


def make_deck(rng: random.Random, planted: list[str]) -> bytes:
    """Each slide has a title, five bullets, two grouped boxes and notes; every fourth has a table."""

    def words(count: int) -> str:
        return " ".join(rng.choices(WORDS, k=count))

    deck = Presentation()
    for number in range(SLIDES):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = words(8)
        slide.placeholders[1].text = "\n".join(words(12) for _ in range(5))
        group = slide.shapes.add_group_shape()
        for _ in range(2):
            group.shapes.add_textbox(*BOX).text = words(6)
        if number % 4 == 0:
            for cell in slide.shapes.add_table(4, 4, *BOX).table.iter_cells():
                cell.text = words(2)
        slide.notes_slide.notes_text_frame.text = " ".join([words(40), *planted[number : number + 1]])
    deck.save(out := io.BytesIO())
    return out.getvalue()


def shape_texts(shapes: Any) -> Iterator[str]:
    for shape in shapes:
        if shape.has_text_frame:
            yield shape.text_frame.text
        elif shape.shape_type == MSO_SHAPE_TYPE.GROUP:
            yield from shape_texts(shape.shapes)
        elif shape.has_table:
            yield from (cell.text for cell in shape.table.iter_cells())


def walk(data: bytes) -> list[str]:
    texts: list[str] = []
    for slide in Presentation(io.BytesIO(data)).slides:
        texts += [*shape_texts(slide.shapes), slide.notes_slide.notes_text_frame.text]
    return texts


def seconds(action: Callable[[], object]) -> float:
    # A user's scan starts with nothing compiled.
    re.purge()
    regex.purge()
    matcher._name_pattern.cache_clear()
    start = time.process_time()
    action()
    return time.process_time() - start


def main() -> int:
    rng = random.Random(1)
    terms = make_terms(rng)
    planted = [item["text"] for item in terms[:190:19]]
    data = make_deck(rng, planted)
    result = scan_files({"deck.pptx": data}, terms)
    if [hit["term"] for hit in result["hits"]] != planted or result["unreadable"]:
        sys.exit("The scan did not find exactly the planted terms.")
    pairs = [
        (seconds(lambda: walk(data)), seconds(lambda: scan_files({"deck.pptx": data}, terms)))
        for _ in range(RUNS)
    ]
    walked, scanned = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{SLIDES} slides, {len(terms)} terms, {len(planted)} hits; median CPU time of {RUNS} turns each")
    print(f"python-pptx {walked * 1000:.0f} ms, sdp {scanned * 1000:.0f} ms")
    print(f"ratio {scanned / walked:.2f} (target: at most {TARGET})")
    return int(scanned / walked > TARGET)


if __name__ == "__main__":
    sys.exit(main())
