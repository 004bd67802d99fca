import sys

found = 0
for _ in range(int(input())):
    for bit in range(8):
        print("?", 1 << bit, flush=True)
        found |= int(sys.stdin.readline())
    print("!", found, flush=True)
    found = 0
