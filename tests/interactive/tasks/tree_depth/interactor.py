"""Find the height of a hidden tree with root 1. `? v` is answered with the parent of v."""

import sys

with open(sys.argv[1]) as case:
    n, *parents = map(int, case.read().split())
parents, depths = [0, 0, *parents], [0, 0]
for child in range(2, n + 1):
    depths.append(depths[parents[child]] + 1)
print(n, flush=True)
for _ in range(n):
    kind, number = input().split()
    if kind == "!":
        sys.exit(0 if int(number) == max(depths) else f"the height is {max(depths)}")
    print(parents[int(number)], flush=True)
sys.exit("too many queries")
