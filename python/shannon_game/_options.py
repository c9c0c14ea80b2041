"""The keywords that say how to read a file."""

from collections.abc import Sequence
from dataclasses import dataclass

from ._errors import ShannonError
from ._types import Parallel


@dataclass(frozen=True)
class Options:
    format: str | None = None
    parallel: Parallel | None = None
    columns: tuple[str, str] | None = None
    header: bool | None = None
    exact_names: bool = False
    encoding: str | None = None


def two_columns(columns: Sequence[str | int] | None) -> tuple[str, str] | None:
    if columns is None:
        return None
    names = (
        [name.strip() for name in columns.split(",")] if isinstance(columns, str) else list(map(str, columns))
    )
    if len(names) != 2:
        raise ShannonError(
            "columns: name two, by heading or by number from 1, as in ('from', 'to') or (2, 3)"
        )
    return names[0], names[1]


def yes_or_no(header: bool | str | None) -> bool | None:
    """The command line's words are taken too."""
    if header is None or isinstance(header, bool):
        return header
    if header not in ("yes", "no"):
        raise ShannonError(f"header: write True or False, not {header!r}")
    return header == "yes"
