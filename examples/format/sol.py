from collections import Counter

n, k = map(int, input().split())
seen = Counter()
pairs = 0
for value in map(int, input().split()):
    pairs += seen[k - value]
    seen[value] = 1
print(pairs)
