"""What a watched copy imports. It is compiled anew for every run, so a tweaked run loads no more."""

from __future__ import annotations

import os

TYPE_CHECKING = False  # Importing `typing` would take longer than most runs.
if TYPE_CHECKING:
    from collections.abc import Callable

with open("banrye.watch", "rb") as _settings:
    _, _room, _, _, banrye_tweak = map(int, _settings.read().split())

if banrye_tweak < 0:
    from banrye_recorder import banrye_at, banrye_see
else:
    banrye_see = {0: None}.__setitem__

    def banrye_at(site: int, prints: int) -> None:
        global _room
        _room -= 1
        if _room < 0:
            os._exit(1)


def banrye_peek(read: Callable[[], object]) -> object:
    """A variable that may have no value yet."""
    try:
        return read()
    except NameError:
        return float("nan")
