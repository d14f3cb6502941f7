"""What a slide has beyond its text: a title, and boxes that were never filled in."""

from typing import Any

from sdp.checks.formats.parts import PartReader, rich_text
from sdp.messages import Message

_AUTOMATIC = ("dt", "ftr", "hdr", "sldNum")


class SlideReader(PartReader):
    def slide(self, root: Any, place: str, *, hidden: bool) -> None:
        self.walk(root, place)
        title = ""
        for holder in root.iter("{*}ph"):
            shape = holder.getparent().getparent().getparent()
            kind = holder.get("type")
            if not shape.tag.endswith("}sp") or kind in _AUTOMATIC:
                continue
            if kind in ("title", "ctrTitle"):
                title = rich_text(shape)
            filled = any(text.text and text.text.strip() for text in shape.iter("{*}t"))
            if not filled and shape.find(".//{*}blipFill") is None:
                self.document.blanks.append((place, Message("place.box", name=shape[0][0].get("name", ""))))
        if not hidden:
            # With no title box, any text box may be serving as one.
            titles = (
                [title] if title else [rich_text(body).split("\n\n")[0] for body in root.iter("{*}txBody")]
            )
            self.document.headings += titles
