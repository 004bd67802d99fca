n = int(input())
known = [0] * (n + 1)


def item(i):
    if not known[i]:
        print("?", i, flush=True)
        known[i] = int(input())
    return known[i]


low, high = 1, n
while low < high:
    middle = (low + high) // 2
    if item(middle) < item(middle + 1):
        low = middle + 1
    else:
        high = middle
print("!", low)
