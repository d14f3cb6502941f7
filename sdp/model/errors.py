"""Errors carry file, line, cause and next step as fields, so that each door can show them its own way."""

from typing import Any, Self

from sdp.messages import Action, Message, actions


class SdpError(Exception):
    """Wrong use, or a refusal. Nothing was changed."""

    def __init__(self, cause: str, next_step: str, *, source: str = "", line: int | None = None) -> None:
        self.why, self.advice = cause, next_step  # with their codes, to stand in another error or message
        self.cause, self.next_step = str(cause), str(next_step)
        self.source = source
        self.line = line
        super().__init__(str(self.message))

    @classmethod
    def of(cls, code: str, /, *, source: str = "", line: int | None = None, **facts: Any) -> Self:
        """The error whose cause is the message `code`, and whose next step is `code.next`."""
        return cls(Message(code, **facts), Message(f"{code}.next", **facts), source=source, line=line)

    def __reduce__(self) -> tuple[object, ...]:
        """Lets the error be pickled out of a process pool, whatever arguments its subclass takes."""
        return _rebuilt, (type(self), *self.args), vars(self)

    @property
    def summary(self) -> str:
        return str(self.placed)

    @property
    def placed(self) -> str:
        """The summary, with its code."""
        place = f"{self.source}:{self.line}" if self.line else self.source
        return Message("common.at", place=place, cause=self.why) if place else self.why

    @property
    def message(self) -> Message:
        return Message("common.error", summary=self.placed, next_step=self.advice)

    @property
    def code(self) -> str:
        """That of its cause, or "" if the words are not sdp's own."""
        return self.why.code if isinstance(self.why, Message) else ""

    @property
    def actions(self) -> list[Action]:
        return actions(self.why, self.advice)


class InputError(SdpError):
    """A file or a value that the user gave cannot be used."""


class NoProject(InputError):
    """None was named, and none is to be found."""


class IllegalMove(SdpError):
    """The project's rules do not allow this now."""


class StoreError(SdpError):
    """The project's own files are missing, damaged, locked or cannot be written."""


def as_sdp_error(error: Exception) -> SdpError:
    if isinstance(error, SdpError):
        return error
    cause, file = getattr(error, "strerror", "") or str(error), getattr(error, "filename", "") or ""
    return InputError.of("common.system", cause=cause.lower(), source=str(file))


def error_data(error: SdpError) -> dict[str, object]:
    data = {name: getattr(error, name) or None for name in ("cause", "next_step", "source", "line", "code")}
    return {**data, "actions": error.actions}


def missing_extra(extra: str, purpose: str, source: str = "") -> InputError:
    # The name `sdp` on PyPI is a stranger's, so the command names a clone.
    return InputError.of("common.missing_extra", purpose=purpose, extra=extra, source=source)


def _rebuilt(kind: type[SdpError], *args: object) -> SdpError:
    return kind.__new__(kind, *args)
