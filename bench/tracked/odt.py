"""The paragraphs of an odt that Writer saved, each with its formatting."""

import zipfile

from lxml import etree


def paragraphs(path):
    """Those of the body, with its tables and notes, then each different one of the headers and footers."""
    with zipfile.ZipFile(path) as package:
        body, margins = (
            list(_of(etree.fromstring(package.read(f"{name}.xml")))) for name in ("content", "styles")
        )
    return body + [one for at, one in enumerate(margins) if one not in margins[:at]]


def _name(key):
    return key.rpartition("}")[2]


def _of(root):
    automatic = {_attributes(one)["name"]: one for one in root.iterfind("{*}automatic-styles/{*}style")}

    def looks(element):
        """A style's name, with all that was set by hand on top of it."""
        name = _attributes(element).get("style-name", "")
        if name not in automatic:
            return name
        own = [pair for part in automatic[name].iterdescendants() for pair in _attributes(part).items()]
        own = sorted(f"{key}={value}" for key, value in own if "rsid" not in key)
        own = [one for one in own if one not in ("break-before=auto", "break-after=auto")]  # no break
        return " ".join([_attributes(automatic[name]).get("parent-style-name", ""), *own]).strip()

    etree.strip_elements(root, "{*}annotation", with_tail=False)
    for paragraph in root.iter("{*}p", "{*}h"):
        runs = []
        for words, style in _runs(paragraph, "", looks):
            if words:
                runs.append([runs.pop()[0] + words if runs and runs[-1][1] == style else words, style])
        yield {"text": "".join(words for words, _ in runs), "style": looks(paragraph), "runs": runs}


def _runs(element, style, looks):
    yield element.text, style
    for child in element:
        name = _name(child.tag)
        if name in ("s", "tab", "line-break"):
            yield (
                {"tab": "\t", "line-break": "\n"}.get(name, " " * int(_attributes(child).get("c", 1))),
                style,
            )
        elif name == "span":
            yield from _runs(child, f"{style} {looks(child)}".strip(), looks)
        elif ":text:" in child.tag and name not in ("note", "page-number", "page-count"):
            yield from _runs(child, style, looks)
        yield child.tail, style


def _attributes(element):
    return {_name(key): value for key, value in element.attrib.items()}
