"""The one error of the measure."""


class BenchError(Exception):
    """Something that the user can mend. It is printed with no traceback."""

    def __init__(self, cause: str, next_step: str) -> None:
        super().__init__(f"{cause}\nNext: {next_step}")
