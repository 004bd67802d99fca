"""Prints one random input. banrye chooses its draws, so it needs no seed."""

import random

n = random.randint(1, random.choice([5, 30]))
bound = random.choice([3, 1000])
print(n)
print(*(random.randint(-bound, bound) for _ in range(n)))
