"""Keywords as the library's options, which it takes by name and as text."""

from collections.abc import Sequence

from ._errors import ShannonError

Options = list[tuple[str, str]]


def options_of(**keywords: object) -> Options:
    """Those that are None are left to their defaults."""
    given = ((name, value) for name, value in keywords.items() if value is not None)
    return [(name, str(value).lower() if isinstance(value, bool) else str(value)) for name, value in given]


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
