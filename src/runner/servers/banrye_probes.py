"""The functions that a copy from instrument/coverage calls. See program/batch.rs."""

from __future__ import annotations

import builtins

OUT_OF_STEPS = 124
LARGEST = 1 << 62
EQUATABLE = {str, tuple, float, list}

counts: dict[int, int] = {}
# By site: the outcomes, the least distance other than 0, and the operands that had it.
comparisons: dict[int, list[int]] = {}
steps_left = 0
# The number of the mutant that is on. In a list, it changes while the builtins stay as they are.
mutant = [0]


def block(number: int) -> None:
    global steps_left
    counts[number] = counts.get(number, 0) + 1
    steps_left -= 1
    if steps_left < 0:
        raise SystemExit(OUT_OF_STEPS)


def compare(site: int, left: object, right: object) -> bool:
    if type(left) is not int or type(right) is not int:
        if type(left) is str and type(right) is str and len(left) == 1 == len(right):
            left, right = ord(left), ord(right)
        elif type(left) in EQUATABLE and type(right) in EQUATABLE:
            left, right = 0, int(left != right)
        else:
            return True
    seen = comparisons.get(site) or comparisons.setdefault(site, [0, LARGEST, 0, 0])
    if left == right:
        seen[0] |= 2
    else:
        seen[0] |= 1 if left < right else 4
        if abs(left - right) < seen[1] and abs(left) < LARGEST:
            seen[1:] = abs(left - right), left, right
    return True


def start(steps: int) -> None:
    global steps_left
    steps_left = steps
    counts.clear()
    comparisons.clear()


def words() -> bytes:
    blocks = [b" %d:%d" % entry for entry in counts.items()]
    sites = [b" %d:%d:%d:%d" % (site, it[0], it[2], it[3]) for site, it in comparisons.items()]
    return b"".join(blocks + sites)


vars(builtins).update(banrye_block=block, banrye_compare=compare, banrye_mutant=mutant)
