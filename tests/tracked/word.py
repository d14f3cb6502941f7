"""Small docx files, and what a program that is not sdp finds in them."""

import io
import zipfile
from pathlib import Path

from docx import Document
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from lxml import etree

from tests.support import ANSWERS, Desk, edit

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
NAME = "report.docx"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*parts, style=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>' if style else f"<w:p>{runs}</w:p>"


def field(code, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{s}"/></w:r>' for s in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(shown)}{end}"


def table(*rows):
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    cells = ("".join(f"<w:tc>{p(cell) if cell else '<w:p/>'}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def save(*blocks, name=NAME, header="", footnote="", comment="", settings=""):
    document = Document()
    for block in list(parse_xml(f"<w:body {nsdecls('w', 'm', 'r')}>{''.join(blocks)}</w:body>")):
        document.element.body[-1].addprevious(block)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    if comment:
        document.add_comment(document.paragraphs[0].runs[0], comment, author="Ann")
    if footnote:
        note = f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2">{p(footnote)}</w:footnote></w:footnotes>'
        kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
        part = Part(PackURI("/word/footnotes.xml"), kind, note.encode(), document.part.package)
        document.part.relate_to(part, f"{_OFFICE}/footnotes")
    if settings:
        document.settings.element.append(parse_xml(settings.replace(" ", f" {nsdecls('w')} ", 1)))
    document.save(name)
    return Path(name).read_bytes()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def root(data, part="document"):
    return etree.fromstring(parts(data)[f"word/{part}.xml"])


def settled(data, keep):
    """Each paragraph's style and its letters with their formatting, after sdp's changes are accepted (`ins`)
    or rejected (`del`). A letter also names the others who inserted or deleted it."""
    found, letters = [], []
    stories = [name for name in parts(data) if name.startswith(("word/doc", "word/head", "word/footn"))]
    for paragraph in (one for name in stories for one in root(data, name[5:-4]).iter(W + "p")):
        for one in paragraph.iter(W + "t", W + "delText", W + "tab", W + "br"):
            around = [(up.tag[-3:], up.get(W + "author")) for up in one.iterancestors(W + "ins", W + "del")]
            if all(kind == keep for kind, author in around if author == "sdp"):
                looks = [
                    own.get(W + "val") or own.tag[len(W) :] for own in one.getparent().iterfind(f"{W}rPr/*")
                ]
                looks += [f"{kind} by {author}" for kind, author in around if author != "sdp"]
                letters += [
                    (char, " ".join(looks)) for char in one.text or {W + "tab": "\t"}.get(one.tag, "\n")
                ]
        ends = paragraph.iterfind(f"{W}pPr/{W}rPr/*[@{W}author='sdp']")
        if all(end.tag == W + keep for end in ends):
            style = paragraph.find(f"{W}pPr/{W}pStyle")
            found.append(("" if style is None else style.get(W + "val"), letters))
            letters = []
    return found


def accepted(data):
    """The paragraphs, with a style in <> and each change of formatting in {}."""
    lines = []
    for style, letters in settled(data, "ins"):
        line, last = f"<{style}>" * bool(style), ""
        for char, looks in letters:
            line, last = line + f"{{{looks}}}" * (looks != last) + char, looks
        lines.append(line)
    return lines


def comments(data):
    """Each comment's text, with the words that it stands on."""
    body, found = list(root(data).iter()), []
    for comment in Document(io.BytesIO(data)).comments:
        own = [
            at
            for at, one in enumerate(body)
            if "comment" in one.tag and one.get(W + "id") == str(comment.comment_id)
        ]
        assert [body[at].tag[len(W) + 7 :] for at in own] == ["RangeStart", "RangeEnd", "Reference"]
        words = (one.text for one in body[own[0] : own[1]] if one.tag in (W + "t", W + "delText"))
        found.append((comment.text, "".join(words)))
    return found


class WordDesk(Desk):
    def find(self, *quotes):
        """The review: a blocking finding for each quote."""
        findings = (f"BLOCK-{n}: Fault {n}\nQuote: {quote}\n" for n, quote in enumerate(quotes, 1))
        return self.reply(ANSWERS + "".join(findings) + "VERDICT: revise")

    def fix(self, *pairs):
        """The rebuttal: all is fixed, by these pairs of old and new text."""
        answers = "".join(f"{id}: fixed. Reworded {id}.\n" for id in self.handoff["must_answer"])
        return self.reply(answers + "".join(edit(old, new, NAME) for old, new in pairs))

    def finish(self, **how):
        self.project.gate()
        self.project.approve("final")
        self.project.apply(**how)
        return Path(NAME).read_bytes()


def start(*paths, **settings):
    return WordDesk.start(*(paths or [NAME]), mode="lite", **settings)
