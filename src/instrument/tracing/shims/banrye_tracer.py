"""Runs a program with its loops counted, and takes snapshots for diagnose/tracer/snapshot.rs."""

from __future__ import annotations

import _thread
import ast
import builtins
import os
import sys
import time
from types import FrameType

FILE = "<solution>"
COUNTS = "_banrye_counts"
FRAMES, MAX_DEPTH = 32, 5000
LOOPS = (ast.For, ast.AsyncFor, ast.While)


def increment(index: int, loop: ast.stmt) -> ast.stmt:
    statement = ast.parse(f"{COUNTS}[{index}] += 1").body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, loop)
    return statement


def count_loops(tree: ast.Module) -> list[int]:
    """Edits the tree, and returns the list that it will count in."""
    blocks = [
        block
        for node in ast.walk(tree)
        for _, block in ast.iter_fields(node)
        if isinstance(block, list)
    ]
    loops = [(loop, block) for block in blocks for loop in block if isinstance(loop, LOOPS)]
    loops.sort(key=lambda pair: pair[0].lineno)
    for number, (loop, block) in enumerate(loops):
        block.insert(block.index(loop), increment(2 * number, loop))
        loop.body.insert(0, increment(2 * number + 1, loop))
    return [0] * (2 * len(loops))


def lines_of(frame: FrameType | None) -> list[int]:
    lines: list[int] = []
    is_within_line = False
    while frame is not None and len(lines) < MAX_DEPTH:
        if frame.f_code.co_filename == FILE:
            if not (is_within_line and frame.f_lineno == lines[-1]):
                lines.append(frame.f_lineno or 0)
            # A comprehension or a lambda has a frame of its own, which would look like recursion.
            is_within_line = frame.f_code.co_name.startswith("<")
        frame = frame.f_back
    return lines


def write(record: int, state: str, counts: list[int], stack: list[int]) -> None:
    parts = ([state], counts[:], [len(stack)], stack[:FRAMES])
    line = " | ".join(" ".join(map(str, part)) for part in parts)
    os.write(record, f"{line}\n".encode())


def take_snapshots(record: int, counts: list[int], main: int, pause: float) -> None:
    while True:
        # The main thread mostly waits for any other.
        threads = sorted(sys._current_frames().items(), key=lambda pair: pair[0] == main)
        stack: list[int] = next(filter(None, (lines_of(frame) for _, frame in threads)), [])
        write(record, "running", counts, stack)
        time.sleep(pause)


def run(source: str, pause: float) -> None:
    tree = ast.parse(source)
    counts = count_loops(tree)
    setattr(builtins, COUNTS, counts)
    code = compile(tree, FILE, "exec", dont_inherit=True)
    record = os.open("banrye.snapshots", os.O_WRONLY | os.O_CREAT)
    _thread.start_new_thread(take_snapshots, (record, counts, _thread.get_ident(), pause))
    try:
        exec(code, vars(sys.modules["__main__"]))  # noqa: S102 (running it is the point)
    except Exception as error:  # noqa: BLE001 (it is reported below)
        stack, trace = [], error.__traceback__
        while trace is not None:
            if trace.tb_frame.f_code.co_filename == FILE:
                stack.append(trace.tb_lineno)
            trace = trace.tb_next
        write(record, "crashed", counts, stack[::-1])
        os._exit(1)
