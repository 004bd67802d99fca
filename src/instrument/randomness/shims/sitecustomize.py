"""Replaces the source of Python's `random`. Protocol: inputs/generator/draws/plan.rs.

Python imports this at start-up, so a warm server pays for it once.
"""

from __future__ import annotations

import _random
import mmap
import os
import random
import struct
import sys
from collections.abc import Sequence
from typing import Any

FRACTIONS = 10**15
WIDEST = 10**18
# Above this length, a shuffle by insertion would be slow.
LONGEST_INSERTION = 4096
MOST_OUTPUTS = 1 << 20
GENERATOR_FLAG = 0x20
RECORD = struct.Struct("<4q")


class DrawPlan:
    """What one run is told to draw."""

    def __init__(self) -> None:
        file = os.open(PLAN, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        size = os.lseek(file, 0, os.SEEK_END)
        os.lseek(file, 0, os.SEEK_SET)
        words = memoryview(os.read(file, size)).cast("q").tolist()
        os.close(file)
        seed, self.most, self.widen_after, self.records, biases, length = words[:6]
        tape = 6 + 9 * biases
        # A bias is a count of its uses, and then its windows.
        self.biases = {words[at]: [0, *words[at + 1 : at + 9]] for at in range(6, tape, 9)}
        self.sites, self.numbers = words[tape : tape + length], words[tape + length :]
        self.cursor = self.count = 0
        self.exhausted: set[int] = set()
        self.outputs: set[float] = set()
        self.bits = _random.Random(seed).getrandbits
        self.is_uniform = not (biases or length)
        self.record = self.open_record() if self.records else None

    def open_record(self) -> mmap.mmap:
        """A mapped file is complete however the program ends."""
        with open(DRAWS, "w+b", buffering=0) as file:
            file.truncate(self.records * RECORD.size)
            return mmap.mmap(file.fileno(), 0)

    def check_fresh(self, output: float) -> None:
        """Ends the run if a real engine has given `output` before, as ../mod.rs describes."""
        if output in self.outputs:
            os.write(2, b"banrye: repeated stream\n")
            os._exit(3)
        if self.count < MOST_OUTPUTS:
            self.outputs.add(output)

    def draw(self, low: int, high: int) -> int:
        if self.count == self.most:
            os._exit(3)
        self.count += 1
        if self.is_uniform and self.count > self.records:
            return low + self.bits(96) % (high - low + 1)
        site = call_site()
        number = self.replay(site) if self.sites else None
        if number is None:
            number = low + self.generate(site, high - low + 1)
        else:
            number = min(max(number, low), high)
        if self.record is not None and self.count <= self.records:
            RECORD.pack_into(self.record, (self.count - 1) * RECORD.size, site, low, high, number)
        return number

    def replay(self, site: int) -> int | None:
        if site in self.exhausted:
            return None
        try:
            self.cursor = self.sites.index(site, self.cursor) + 1
        except ValueError:
            self.exhausted.add(site)
            return None
        return self.numbers[self.cursor - 1]

    def generate(self, site: int, span: int) -> int:
        entropy = self.bits(96)
        bias = self.biases.get(site) or self.biases.get(0)
        if not bias:
            return entropy % span
        bias[0] += 1
        window = 1 + 2 * (entropy >> 94)
        start, width = bias[window], bias[window + 1]
        if bias[0] > self.widen_after:
            width <<= min((bias[0] - self.widen_after) // 2, 64)
        return (start + entropy % width if width else entropy) % span


PLAN, DRAWS = os.path.abspath("banrye.plan"), os.path.abspath("banrye.draws")
plan: DrawPlan | None = None


def call_site() -> int:
    site = is_resumed = 0
    frame = sys._getframe(4)  # Past this, `draw`, `between` and the function of `random`.
    for _ in range(5):
        # Where a builtin resumes a generator from changes as the interpreter warms up.
        site = site * 1_000_003 + (frame.f_lineno if is_resumed else frame.f_lasti)
        code, caller = frame.f_code, frame.f_back
        is_resumed = code.co_flags & GENERATOR_FLAG
        # Below the script there may be a server, whose calls change as it warms up too.
        if code.co_name == "<module>" or caller is None:
            break
        frame = caller
    return site % WIDEST + 1


def between(engine: random.Random, low: int, high: int) -> int:
    global plan
    plan = plan or DrawPlan()
    if not isinstance(engine, random.SystemRandom):
        plan.check_fresh(REAL["random"](engine))
    if -WIDEST <= low and high <= WIDEST:
        return plan.draw(low, high)
    # A wider range takes several draws, the most significant first.
    while low < high:
        unit = (high - low) // WIDEST + 1
        low += unit * plan.draw(0, (high - low) // unit)
        high = min(high, low + unit - 1)
    return low


def randint(self: random.Random, a: int, b: int) -> int:
    if type(a) is int and type(b) is int and a <= b:
        return between(self, a, b)
    return REAL["randrange"](self, a, b + 1)  # type: ignore[no-any-return]


def randrange(self: random.Random, start: int, stop: int | None = None, step: int = 1) -> int:
    if type(start) is int and type(stop) is int and start < stop and step == 1:
        return between(self, start, stop - 1)
    return REAL["randrange"](self, start, stop, step)  # type: ignore[no-any-return]


def randbelow(self: random.Random, n: int) -> int:
    return between(self, 0, n - 1) if n else 0


def getrandbits(self: random.Random, k: int) -> int:
    return between(self, 0, (1 << k) - 1)


def fraction(self: random.Random) -> float:
    return between(self, 0, FRACTIONS - 1) / FRACTIONS


def choices(self: random.Random, population: Sequence[Any], *weights: Any, **named: Any) -> Any:
    if weights or set(named) - {"k"} or len(population) == 0:
        return REAL["choices"](self, population, *weights, **named)
    return [population[between(self, 0, len(population) - 1)] for _ in range(named.get("k", 1))]


def sample(self: random.Random, population: Any, k: int, **named: Any) -> Any:
    """Takes exactly one draw for each item, where the real one may have to try again."""
    if named or not isinstance(population, Sequence) or not 0 <= k <= len(population):
        return REAL["sample"](self, population, k, **named)
    moved: dict[int, int] = {}
    chosen = []
    for first in range(k):
        at = between(self, first, len(population) - 1)
        chosen.append(population[moved.get(at, at)])
        moved[at] = moved.get(first, first)
    return chosen


def shuffle(self: random.Random, x: list[Any]) -> None:
    """Inserts each item among those before it, so that a shorter list keeps their order."""
    order = list(x[:1]) if isinstance(x, list) else []
    if not order or len(x) > LONGEST_INSERTION:
        REAL["shuffle"](self, x)
        return
    for at in range(1, len(x)):
        order.insert(at - between(self, 0, at), x[at])
    x[:] = order


def init_subclass(cls: type[random.Random], **named: Any) -> None:
    """A subclass may have a source of its own, which only the real methods would draw from."""
    REAL_INIT_SUBCLASS(cls, **named)
    for name in ("randint", "randrange", "choices", "sample", "shuffle"):
        if getattr(cls, name) is OURS[name]:
            setattr(cls, name, REAL[name])


def banrye_reset() -> None:
    """The warm server calls this after each run."""
    global plan
    if plan and plan.record is not None:
        plan.record.close()
    plan = None


OURS: dict[str, object] = {
    "randint": randint,
    "randrange": randrange,
    "_randbelow": randbelow,
    "getrandbits": getrandbits,
    "random": fraction,
    "choices": choices,
    "sample": sample,
    "shuffle": shuffle,
}
REAL = {name: getattr(random.Random, name) for name in OURS}
REAL_INIT_SUBCLASS = vars(random.Random)["__init_subclass__"].__func__
random.Random.__init_subclass__ = classmethod(init_subclass)  # type: ignore[assignment, arg-type]
for name, function in OURS.items():
    setattr(random.Random, name, function)
    # NumPy seeds itself with this. If it were ours, NumPy's numbers would seem to be controlled.
    if name != "getrandbits":
        setattr(random.SystemRandom, name, function)
    if hasattr(random, name):
        setattr(random, name, getattr(random._inst, name))
