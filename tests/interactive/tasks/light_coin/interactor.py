"""Find the light coin in 5 weighings. `? a b k` weighs k coins from a against k from b."""

import sys
from pathlib import Path


def refuse(reason):
    (Path(sys.argv[3]) / "judgemessage.txt").write_text(reason)
    sys.exit(43)


n, light = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for _ in range(6):
    kind, *numbers = input().split()
    if kind == "!":
        if int(numbers[0]) != light:
            refuse(f"coin {numbers[0]} is not light")
        if sys.stdin.readline().strip():
            refuse("trailing output")
        sys.exit(42)
    a, b, k = map(int, numbers)
    print("left" if a <= light < a + k else "right" if b <= light < b + k else "equal", flush=True)
refuse("too many weighings")
