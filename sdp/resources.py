"""The version, and where the templates and schemas are: in an installed wheel, or beside the package."""

from pathlib import Path

__version__ = "0.1.0"


def data_dir(name: str) -> Path:
    package = Path(__file__).parent
    shipped = package / "_data" / name
    return shipped if shipped.is_dir() else package.parent / name
