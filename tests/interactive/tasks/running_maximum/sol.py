import sys

largest = -100
for line in sys.stdin:
    largest = max(largest, int(line))
    print(largest, flush=True)
