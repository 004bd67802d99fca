"""Exits with status 0 only if the input is valid. Shrinking trusts it, so check every rule."""

import sys

lines = sys.stdin.read().splitlines()
if len(lines) != 2:
    sys.exit("there must be two lines")
n = int(lines[0])
values = list(map(int, lines[1].split()))
if not 1 <= n <= 100:
    sys.exit("line 1: N must be from 1 to 100")
if len(values) != n:
    sys.exit("line 2: there must be N values")
if any(abs(value) > 1000 for value in values):
    sys.exit("line 2: a value must be from -1000 to 1000")
