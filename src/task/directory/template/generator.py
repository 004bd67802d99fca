"""Prints one random input. The same seed, its first argument, must give the same input."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, random.choice([5, 30]))
bound = random.choice([3, 1000])
print(n)
print(*(random.randint(-bound, bound) for _ in range(n)))
