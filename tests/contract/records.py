"""The fields of stored records, by their place in the file. A field at its default is not stored."""

from typing import Literal, get_args, get_origin

from msgspec import NODEFAULT
from msgspec.structs import fields

from sdp.model.codec import Stored
from sdp.model.shelf import Shelf
from sdp.model.state import State
from sdp.model.work import Work


def stored_fields():
    for name, shape in {"state": State, "work": Work, "shelf": Shelf}.items():
        yield from _lines(f"stored {name}", shape)


def _lines(name, shape, within=()):
    if get_origin(shape) is Literal:
        yield from (f"{name} may be {word!r}" for word in get_args(shape))
    elif isinstance(shape, type) and issubclass(shape, Stored):
        if shape in within:  # a finding holds those that were joined to it
            return
        required = []
        for field in fields(shape):
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            yield f"{name}.{field.name}"
            if default is NODEFAULT:
                required.append(field.name)
            else:
                yield f"{name}.{field.name} defaults to {default!r}"
            yield from _lines(f"{name}.{field.name}", field.type, (*within, shape))
        yield f"{name} requires ({', '.join(required)})"
    else:
        for inner in get_args(shape):
            yield from _lines(name, inner, within)
