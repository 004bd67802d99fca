"""Talks to the solution. It exits with 0 to accept, and with 1 and a reason to refuse."""

import sys

# The hidden case, as format.txt describes it.
with open(sys.argv[1]) as case:
    n, secret = map(int, case.read().split())

print(n, flush=True)
for queries, line in enumerate(sys.stdin, 1):
    words = line.split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit(f"expected `? x` or `! x`, not {line.strip()!r}")
    x = int(words[1])
    if words[0] == "!":
        sys.exit(0 if x == secret else f"the number is {secret}, not {x}")
    if queries > 10:
        sys.exit("too many queries")
    print("yes" if secret <= x else "no", flush=True)
sys.exit("the solution ended without an answer")
