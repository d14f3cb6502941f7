"""Where the templates and schemas are: inside an installed wheel, or beside the package in a checkout."""

from pathlib import Path


def data_dir(name: str) -> Path:
    package = Path(__file__).parent
    shipped = package / "_data" / name
    return shipped if shipped.is_dir() else package.parent / name
