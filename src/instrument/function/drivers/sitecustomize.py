"""The driver of a function in Python, and what LeetCode supplies. See ../mod.rs."""

from __future__ import annotations

import builtins
import json
import os
import sys
from typing import Any

# A result with more nodes has a cycle.
MOST_NODES = 1_000_000
# Of two that have one name, the later one wins.
LIBRARIES = """
    string re datetime collections heapq bisect copy math random statistics itertools functools
    operator io sys json typing
"""


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


def argument(value: Any, code: str, names: dict[str, Any]) -> Any:
    if code[-1] not in "ltf" or (code == "t" and isinstance(value, int)):
        return value
    if code[0] == "[":
        return [argument(it, code[1:], names) for it in value]
    if code == "f":
        return float(value)
    make = names.get("ListNode", ListNode) if code == "l" else names.get("TreeNode", TreeNode)
    nodes = [None if it is None else make(it) for it in value]
    rest = iter(nodes[1:])
    for node in filter(lambda it: it is not None, nodes):
        for field in ["next"] if code == "l" else ["left", "right"]:
            setattr(node, field, next(rest, None))
    return nodes[0] if nodes else None


def nodes_of(first: Any) -> list[Any]:
    """In the order of JSON."""
    nodes = [first]
    for node in nodes:
        if node is not None:
            nodes += [node.left, node.right] if hasattr(node, "left") else [node.next]
        if len(nodes) > 2 * MOST_NODES:
            sys.exit("ValueError: the nodes of the result form a cycle")
    while nodes[-1] is None:
        nodes.pop()
    return nodes


def plain(value: Any) -> Any:
    """What stands in JSON for a node, a set, a NumPy number or the like."""
    if hasattr(value, "val"):
        return [None if it is None else it.val for it in nodes_of(value)]
    if hasattr(value, "__iter__"):
        return list(value)
    if hasattr(value, "item"):
        return value.item()
    return float(value) if hasattr(value, "__float__") else repr(type(value))


encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=plain).encode
scan = json.JSONDecoder().scan_once  # type: ignore[attr-defined]


def result(value: Any, code: str) -> str:
    if code in "i?" and type(value) is int:
        return str(value)
    if code[-1] in "lt" and code[0] == "[" and isinstance(value, list):
        return f"[{','.join(result(it, code[1:]) for it in value)}]"
    if value is None and code in "lt":
        return "[]"
    if code == "n":
        return encode(value and value.val)
    return encode(bool(value) if code == "b" else None if code == "v" else value)


def read_values() -> list[Any]:
    """In a batch, the warm server has handed the case over."""
    lines = (globals().get("handed") or sys.stdin.buffer.read()).decode().strip().split("\n")
    return scan(f"[{','.join(lines)}]", 0)[0]  # type: ignore[no-any-return]


def banrye_call(names: dict[str, Any], signature: list[Any]) -> None:
    owner, (name, codes, returned, changed), methods, asserts_32_bits = signature
    given, value = read_values(), None
    try:
        if methods:
            calls, lists = given
            instance = names[owner](*[argument(*it, names) for it in zip(lists[0], codes)])
            answers, by_name = ["null"], {it[0]: it for it in methods}
            for call, given in zip(calls[1:], lists[1:]):
                _, codes, returned, _ = by_name[call]
                given = [argument(*it, names) for it in zip(given, codes)]
                answers.append(result(getattr(instance, call)(*given), returned))
            answer = f"[{','.join(answers)}]"
        else:
            for at, code in enumerate(codes):
                if code == "t" and isinstance(given[at], int):
                    given[at] = next(it for it in nodes_of(given[0]) if it and it.val == given[at])
                    returned = returned.replace("t", "n")
                elif code[-1] in "ltf":
                    given[at] = argument(given[at], code, names)
            value = (getattr(names[owner](), name) if owner else names[name])(*given)
            if changed >= 0:
                value, returned = given[changed], codes[changed]
            answer = result(value, returned)
    except Exception as error:  # noqa: BLE001 (it is reported below)
        # The traceback starts in the function.
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)
    if asserts_32_bits and isinstance(value, int):
        assert -(2**31) <= value < 2**31, "the answer has to fit in 32 bits"
    sys.stdout.write(f"\x1e{answer}\n")


def supply_libraries(wanted: list[str]) -> None:
    """Only the `wanted` names, since a warm server checks every built-in name after each run."""
    names: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    modules = [__import__(name) for name in LIBRARIES.split()]
    for module in modules:
        public = getattr(module, "__all__", [it for it in vars(module) if it[0] != "_"])
        names.update((name, getattr(module, name)) for name in public)
    names.update((module.__name__, module) for module in modules)
    for name in ("SortedList", "SortedSet", "SortedDict"):
        names[name] = lambda *it, name=name, **named: getattr(__import__("sortedcontainers"), name)(
            *it, **named
        )
    for name in names.keys() & wanted:
        vars(builtins).setdefault(name, names[name])
    sys.setrecursionlimit(550_000)


vars(builtins)["banrye_call"] = banrye_call
if WORDS := os.environ.pop("BANRYE_LIBRARIES", "").split():
    supply_libraries(WORDS)
