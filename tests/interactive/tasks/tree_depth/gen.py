import random

n = random.randint(2, 30)
print(n)
print(*(random.randint(1, child - 1) for child in range(2, n + 1)))
