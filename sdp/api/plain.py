"""Results leave the library as plain data, which any encoder takes. Only the page gets their messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from sdp.messages import each_text

P = ParamSpec("P")
T = TypeVar("T")
_keeps_codes = ContextVar("keeps_codes", default=False)


def plain(call: Callable[P, T]) -> Callable[P, T]:
    """Makes a call give each `Message` in its result as a bare `str`."""

    @wraps(call)
    def giving_plain(*args: P.args, **kwargs: P.kwargs) -> T:
        result = call(*args, **kwargs)
        return result if _keeps_codes.get() else cast(T, each_text(result, str))

    return giving_plain


@contextmanager
def keeping_codes() -> Iterator[None]:
    """Within this, results keep their messages, to be worded in any language."""
    before = _keeps_codes.set(True)
    try:
        yield
    finally:
        _keeps_codes.reset(before)
