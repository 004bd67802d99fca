"""A wrong solution to try: `banrye stress . rejected.py` shows what it overlooks."""

input()
best = ending_here = 0
for value in map(int, input().split()):
    ending_here = max(ending_here + value, 0)
    best = max(best, ending_here)
print(best)
