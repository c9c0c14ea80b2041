"""Pickles, with a version.

A pickle also names its class's module, so a class that moves must stay importable from where it was.
"""

from typing import Any

from ._errors import ShannonError

VERSION = 2


class Stored:
    """Pickles as a version and a dictionary, by default of the object's attributes."""

    def _store(self) -> dict[str, Any]:
        return dict(vars(self))

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def _from_version_1(self, state: dict[str, Any]) -> dict[str, Any]:
        return state

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return VERSION, self._store()

    def __setstate__(self, stored: tuple[int, dict[str, Any]]) -> None:
        version, state = stored
        if version not in (1, VERSION):
            raise ShannonError(f"the pickle has version {version}, and this release reads up to {VERSION}")
        self._restore(self._from_version_1(state) if version == 1 else state)
