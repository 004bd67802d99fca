import random

n = random.randint(1, 30)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
