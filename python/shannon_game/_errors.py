"""Exceptions and warnings."""

import inspect
import json
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any


class ShannonError(ValueError):
    """A board, an option or a move was refused."""


class DoubtError(ShannonError):
    """A file has two readings that give different graphs.

    Attributes:
        kind: What is in doubt, such as "columns", "header", "names" or "encoding".
        choices: The likely ways to settle it, each as the keywords to add.
    """

    def __init__(self, cause: str, kind: str, keywords: list[tuple[str, str]]) -> None:
        super().__init__(cause, kind, keywords)
        self.kind = kind
        self.choices: list[dict[str, Any]] = [{name: json.loads(value)} for name, value in keywords]

    def __str__(self) -> str:
        keywords = (f"{name}={value!r}" for choice in self.choices for name, value in choice.items())
        return f"{self.args[0]}; to settle it, give {' or '.join(keywords)}"


class CertificateError(ShannonError):
    """A certificate does not prove its claim."""


class ShannonWarning(UserWarning):
    """Something was skipped, ignored or folded. The command line prints these as notes."""


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """For imports. If one fails, it names the extra that brings it."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}: install shannon-game with its extra [{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from None


def warn(notes: Iterable[str]) -> None:
    """Warns of each note, at the line that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, ShannonWarning, stacklevel=level)
