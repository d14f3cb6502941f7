"""Whether each number that LibreOffice renders of a docx is in its handoff, or is named as left out.

    python bench/word_numbers.py FOLDER [--sdp PROGRAM] [--show]

It needs `soffice` and `pdftotext`, and shares no code with sdp.
Each document is rendered three times, on wider pages:

1. whole;
2. without the kinds of thing that its handoff names as left out. Each number must be in the handoff;
3. also without headers and repeated table rows. Each must be in the handoff as often as it is rendered.
"""

import argparse
import html
import io
import re
import subprocess
import sys
import tempfile
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path

from lxml import etree
from PIL import Image

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# What the handoff must say, for the elements to be taken out.
NAMED = {
    r"not shown: (an equation of the old|an embedded)": "//w:object",
    r"not shown: a chart": "//w:drawing[.//*[local-name() = 'chart']]",
    r"not shown: a diagram": "//w:drawing[.//*[local-name() = 'relIds']]",
    r"not shown: a picture \(": "(//w:drawing | //w:pict)[not(.//w:txbxContent)]"
    "[.//*[local-name() = 'blip' or local-name() = 'imagedata']]",
    r"not shown: line numbers": "//w:lnNumType",
    r"not shown: text that tracked changes": "//w:r[ancestor::w:del or ancestor::w:moveFrom]",
}
NAMED_FIELDS = {
    "[page number]": ("PAGE", "NUMPAGES", "SECTIONPAGES"),
    "not shown: today's date": ("DATE", "TIME"),
}
REPEATED = "//w:headerReference | //w:footerReference | //w:tblHeader"
OWN_MARKS = re.compile(r"\[(picture|comment) \d+|\[(foot|end)note \w+\]: ?(?=\[)")


def handoff(program: str, document: Path, folder: Path) -> str:
    points = ["--risk", "r", "--question", "q", "--focus", "f", "--allow-secrets"]
    options = ["--mode", "lite", "--set", "max_chars=50000000", "--dir", str(folder)]
    if subprocess.run([program, "review", str(document), *points, *options], capture_output=True).returncode:
        return ""  # of a document that is refused, all is lost
    text = next(folder.glob("dialogue/*.handoff.md")).read_text("utf-8")
    return re.findall(r"(?s)<<<<< BEGIN [^\n]*\n(.*?)\n>>>>> END", text)[0]


def dot() -> bytes:
    """A picture of one pixel. For an empty file, LibreOffice would print the picture's name."""
    Image.new("RGB", (1, 1)).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def without(document: Path, copy: Path, paths: list[str], fields: list[str]) -> None:
    with zipfile.ZipFile(document) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if re.fullmatch(r"word/\w+\.xml", name):
                root = etree.fromstring(data)
                for element in (one for path in paths for one in root.xpath(path, namespaces={"w": W[1:-1]})):
                    element.getparent().remove(element)
                for code in root.iter(W + "instrText", W + "fldSimple"):
                    if re.match(r"\s*(\w*)", code.get(W + "instr") or code.text or "")[1] in fields:
                        blank_field(code)
                widen(root)
                data = etree.tostring(root)
            # A bitmap has no text, and is slow to convert.
            new.writestr(name, dot() if name.lower().endswith((".png", ".jpg", ".jpeg", ".tiff")) else data)


def widen(root) -> None:
    """Widens the page and its tables, since a narrow cell breaks a number over two lines."""
    for element in root.iter(W + "pgSz", W + "gridCol", W + "tcW", W + "tblW"):
        if element.get(W + "type") in (None, "dxa"):
            element.set(W + "w", str(int(3 * float(element.get(W + "w", 0)))))


def blank_field(code) -> None:
    if code.get(W + "instr"):
        code.clear()
    else:
        for run in code.getparent().itersiblings():
            for shown in run.iter(W + "t"):
                shown.text = ""
            if any(mark.get(W + "fldCharType") == "end" for mark in run.iter(W + "fldChar")):
                break
        code.text = ""


def rendered(pdf: Path) -> list[str]:
    """The words of a PDF. pdftotext starts a new one where the letters change size, as in a superscript."""
    boxes = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, check=True).stdout.decode()
    return [html.unescape(word) for word in re.findall(r">([^<]*)</word>", boxes)]


def numbers(text: str) -> Counter[str]:
    # Word's equations and LaTeX spell some digits differently; ² stays apart from the number before it.
    spaced = re.sub(r"[²³¹⁰-₉①-⑳¼-¾]+", r" \g<0> ", text)
    return Counter(NUMBER.findall(unicodedata.normalize("NFKC", spaced)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sdp", default="sdp", help="another build to measure")
    parser.add_argument("--show", action="store_true", help="print each lost number among its neighbours")
    given, totals = parser.parse_args(), Counter[str]()
    documents = sorted(given.folder.resolve().glob("*.docx"))
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        texts = [handoff(given.sdp, document, work / str(at)) for at, document in enumerate(documents)]
        for at, (document, text) in enumerate(zip(documents, texts, strict=True)):
            named = [path for words, path in NAMED.items() if re.search(words, text)]
            fields = [field for words, names in NAMED_FIELDS.items() if words in text for field in names]
            without(document, work / f"{at}-1.docx", [], [])
            without(document, work / f"{at}-2.docx", named, fields)
            without(document, work / f"{at}-3.docx", [*named, REPEATED], fields)
        office = ["soffice", f"-env:UserInstallation={(work / 'profile').as_uri()}", "--headless"]
        convert = ["--convert-to", "pdf", "--outdir", name, *map(str, work.glob("*.docx"))]
        subprocess.run([*office, *convert], capture_output=True, check=True)
        for at, (document, text) in enumerate(zip(documents, texts, strict=True)):
            pages = [" ".join(rendered(work / f"{at}-{step}.pdf")) for step in (1, 2, 3)]
            (whole, owed, once), sent = map(numbers, pages), numbers(OWN_MARKS.sub(" ", text))
            lost = (once - sent) | Counter({number: owed[number] for number in owed.keys() - sent.keys()})
            found = {"rendered": whole.total(), "named": (whole - owed).total(), "lost": lost.total()}
            totals.update(found, documents=1, whole=not lost)
            print(f"{document.name:44}", *(f"{key} {count:5}" for key, count in found.items()), sep="  ")
            for number in list(lost)[:12] if given.show else ():
                places = re.findall(rf".{{0,25}}(?<![\d.,]){re.escape(number)}(?![.,]?\d).{{0,25}}", pages[1])
                print(f"    {number} ×{lost[number]}: {places[:2]}")
    print(", ".join(f"{key} {count}" for key, count in totals.items()))
    return 1 if totals["lost"] else 0


if __name__ == "__main__":
    sys.exit(main())
