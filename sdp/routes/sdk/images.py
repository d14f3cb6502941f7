"""A request's messages with its pictures, in each shape of API."""

from base64 import b64encode
from typing import Any

from sdp.routes.base import Call


def messages(call: Call, shape: str) -> list[Any]:
    """The turns. The pictures come before the text of the first."""
    found: list[Any] = [{"role": turn.role, "content": turn.text} for turn in call.turns]
    if call.images:
        text = {"type": "input_text" if shape == "responses" else "text", "text": call.turns[0].text}
        found[0]["content"] = [*(_part(b64encode(jpeg).decode(), shape) for jpeg in call.images), text]
    return found


def _part(data: str, shape: str) -> dict[str, Any]:
    if shape == "anthropic":
        return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}}
    url = f"data:image/jpeg;base64,{data}"
    if shape == "responses":
        return {"type": "input_image", "image_url": url, "detail": "auto"}
    return {"type": "image_url", "image_url": {"url": url}}
