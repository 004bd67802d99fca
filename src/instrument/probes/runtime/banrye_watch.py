"""Logs the sites that a copy reaches and its variables' values, for builtin/watcher."""

from __future__ import annotations

import os
from collections import deque

TYPE_CHECKING = False  # Importing `typing` would take longer than most runs.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

with open("banrye.watch", "rb") as _settings:
    _side, _budget, _max_visits, _flushes = map(int, _settings.read().split())
_out = open("banrye.recording", "w", encoding="utf-8")  # noqa: SIM115 (it stays open)

_MAX_ITEMS = 150
_SHORT_ROW = 16  # A row this short may hold the fields of one object, so it is never cut.
_MAX_DEPTH = 5
_SITE_COST = 40
_PLAIN = dict.fromkeys(map(ord, "[](), -0123456789TrueFalseNone"))
_SEQUENCES = (list, tuple, deque, set, frozenset)


def _text(value: Any, depth: int) -> str:
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else "?"
    if isinstance(value, str) and len(value) == 1:
        return str(ord(value))  # As a `char` is in the other languages.
    if depth > _MAX_DEPTH:
        return "_"
    if isinstance(value, dict):
        items = list(value.items())
    elif isinstance(value, _SEQUENCES):
        items = list(value)
    elif type(value).__module__ == "__main__" and hasattr(value, "__dict__"):
        items = list(vars(value).values())
    else:
        return "_"
    if items and isinstance(items[0], list) and len(items[0]) > max(_side, _SHORT_ROW):
        items = [row[:_side] if isinstance(row, list) else row for row in items[:_side]]
    return "[" + ",".join([_text(item, depth + 1) for item in items[:_MAX_ITEMS]]) + "]"


def _quick_text(value: Any) -> str:
    """`repr` is many times faster, and serves for small nests of numbers."""
    if type(value) in _SEQUENCES and len(value) <= _MAX_ITEMS:
        text = repr(value if type(value) is list else list(value))
        if len(text) < 20 * _MAX_ITEMS and not text.translate(_PLAIN):
            return text
    return _text(value, 0)


_pending: dict[int, Any] = {}
_visits: dict[int, int] = {}
banrye_dump = _pending.__setitem__


def banrye_at(site: int, prints: int) -> None:
    global _budget, _flushes
    visits = _visits[site] = _visits.get(site, 0) + 1
    if _pending and visits <= _max_visits:
        for variable, value in _pending.items():
            text = value if type(value) is int else _quick_text(value)
            _budget -= _out.write(f"{variable} {text}\n")
        _pending.clear()
    _out.write(f"@{site}\n")
    _budget -= _SITE_COST
    if _budget < 0:
        _out.write("!\n")
        _out.flush()
        os._exit(0)
    if prints or _flushes:
        _flushes = 1
        _out.flush()


def banrye_peek(read: Callable[[], object]) -> object:
    """A variable that may have no value yet."""
    try:
        return read()
    except NameError:
        return float("nan")
