"""What a watched copy imports. It is compiled anew for every run, so a tweaked run loads no more."""

import os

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
