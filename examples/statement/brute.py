from __future__ import annotations


def crossings(weights: list[int]) -> int:
    if not weights:
        return 0
    first, *rest = weights
    with_partner = [rest[:i] + rest[i + 1 :] for i, w in enumerate(rest) if first + w <= limit]
    return 1 + min(crossings(left) for left in [rest, *with_partner])


n, limit = map(int, input().split())
print(crossings(list(map(int, input().split()))))
