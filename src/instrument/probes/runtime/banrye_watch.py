"""What a copy with probes imports. It is compiled for every run, so a mutant skips the recorder."""

from __future__ import annotations

import os

TYPE_CHECKING = False  # Importing `typing` would take longer than most runs.
if TYPE_CHECKING:
    from collections.abc import Callable

with open("banrye.watch", "rb") as _settings:
    _, _budget, _, _, banrye_mutant = map(int, _settings.read().split())

if banrye_mutant < 0:
    from banrye_recorder import banrye_at, banrye_dump
else:
    banrye_dump = {0: None}.__setitem__

    def banrye_at(site: int, prints: int) -> None:
        global _budget
        _budget -= 1
        if _budget < 0:
            os._exit(1)


def banrye_peek(read: Callable[[], object]) -> object:
    """A variable that may have no value yet."""
    try:
        return read()
    except NameError:
        return float("nan")
