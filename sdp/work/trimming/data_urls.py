"""Pictures that a text holds in base64. Each gives way to a short name."""

import re

from sdp.model.codec import text_digest

_URL = re.compile(r"data:image/[\w.+-]{1,30};base64,([A-Za-z0-9+/=]{100,})")
_NAME = re.compile(r"data:picture-[0-9a-f]{8}")


def pictures(text: str) -> dict[str, str]:
    """Each picture's base64, by its short name."""
    return {_name(found): found[1] for found in _URL.finditer(text)}


def shortened(text: str) -> str:
    return _URL.sub(_name, text)


def restored(whole: str, text: str) -> str:
    urls = {_name(found): found[0] for found in _URL.finditer(whole)}
    return _NAME.sub(lambda name: urls.get(name[0], name[0]), text)


def _name(url: re.Match[str]) -> str:
    return f"data:picture-{text_digest(url[0])[:8]}"
