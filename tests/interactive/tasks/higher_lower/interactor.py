"""Guess a number from 1 to n in 10 guesses. Each is answered `higher`, `lower` or `correct`."""

import sys

with open(sys.argv[1]) as case:
    n, secret = map(int, case.read().split())
print(n, flush=True)
for _ in range(10):
    guess = int(input())
    print("correct" if guess == secret else "higher" if guess < secret else "lower", flush=True)
    if guess == secret:
        sys.exit(0)
sys.exit("too many guesses")
