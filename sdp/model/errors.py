"""Errors carry file, line, cause and next step as fields, so that each door can show them its own way."""


class SdpError(Exception):
    """Wrong use, or a refusal. Nothing was changed."""

    def __init__(self, cause: str, next_step: str, *, source: str = "", line: int | None = None) -> None:
        self.cause = cause
        self.next_step = next_step
        self.source = source
        self.line = line
        super().__init__(f"{self.summary}\nNext: {next_step}")

    def __reduce__(self) -> tuple[object, ...]:
        """Lets the error be pickled out of a process pool, whatever arguments its subclass takes."""
        return _rebuilt, (type(self), *self.args), vars(self)

    @property
    def summary(self) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return f"{place}: {self.cause}" if place else self.cause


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
    return InputError(cause.lower(), "Put that right, and try again.", source=str(file))


def error_data(error: SdpError) -> dict[str, object]:
    return {name: getattr(error, name) or None for name in ("cause", "next_step", "source", "line")}


def missing_extra(extra: str, purpose: str, source: str = "") -> InputError:
    # The name `sdp` on PyPI is a stranger's, so the command names a clone.
    return InputError(
        f"{purpose} needs the `{extra}` extra, which is not installed",
        f'In a clone of sdp, run `pipx install --force ".[{extra}]"` (or `pip install ".[{extra}]"`).',
        source=source,
    )


def _rebuilt(kind: type[SdpError], *args: object) -> SdpError:
    return kind.__new__(kind, *args)
