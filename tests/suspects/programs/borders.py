"""16234, which looks for the unions before it counts the day."""

n, low, high = map(int, input().split())
people = [list(map(int, input().split())) for _ in range(n)]


def find_unions():
    left, unions = {(r, c) for r in range(n) for c in range(n)}, []
    while left:
        union = [left.pop()]
        for r, c in union:
            for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if (y, x) in left and low <= abs(people[r][c] - people[y][x]) <= high:
                    left.remove((y, x))
                    union.append((y, x))
        unions += [union] * (len(union) > 1)
    return unions


days = 0
while True:
    unions = find_unions()
    if not unions:
        break
    for union in unions:
        share = sum(people[r][c] for r, c in union) // len(union)
        for r, c in union:
            people[r][c] = share
    days += 1
print(days)
