from itertools import combinations

n, k = map(int, input().split())
values = map(int, input().split())
print(sum(a + b == k for a, b in combinations(values, 2)))
