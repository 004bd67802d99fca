"""Gives numbers one by one, and passes each reply on. Each should be the largest so far."""

import sys

with open(sys.argv[1]) as case, open(sys.argv[2], "w") as output:
    for value in case.read().split()[1:]:
        print(value, flush=True)
        print(input(), file=output)
