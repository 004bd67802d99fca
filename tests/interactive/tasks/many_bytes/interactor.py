"""Find each of t bytes in 8 queries. `? m` is answered with the byte AND m. A mistake gets -1."""

import sys


def refuse(reason):
    print(-1, flush=True)
    sys.exit(reason)


with open(sys.argv[1]) as case:
    t, *secrets = map(int, case.read().split())
print(t, flush=True)
for test, secret in enumerate(secrets, 1):
    for _ in range(9):
        kind, number = (sys.stdin.readline() or refuse("it ended early")).split()
        if kind == "!":
            break
        print(secret & int(number), flush=True)
    if (kind, int(number)) != ("!", secret):
        refuse(f"wrong in test {test}")
