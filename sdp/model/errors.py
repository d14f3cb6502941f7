"""Errors carry file, line, cause and next step as fields, so that each door can show them its own way."""


class SdpError(Exception):
    """Wrong use, or a refusal. Nothing was changed."""

    def __init__(self, cause: str, next_step: str, *, source: str = "", line: int | None = None) -> None:
        self.cause = cause
        self.next_step = next_step
        self.source = source
        self.line = line
        super().__init__(f"{self.summary}\nNext: {next_step}")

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


def missing_extra(extra: str, purpose: str, source: str = "") -> InputError:
    # The name `sdp` on PyPI is a stranger's, so the command names a clone.
    return InputError(
        f"{purpose} needs the `{extra}` extra, which is not installed",
        f'In a clone of sdp, run `pipx install --force ".[{extra}]"` (or `pip install ".[{extra}]"`).',
        source=source,
    )
