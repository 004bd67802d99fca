"""19238, with rows and columns counted from 0."""

n, m, fuel = map(int, input().split())
roads = {(r, c) for r in range(n) for c, wall in enumerate(input().split()) if wall == "0"}
row, column = (int(it) - 1 for it in input().split())
trips = [[int(it) - 1 for it in input().split()] for _ in range(m)]
goals = {(r, c): (y, x) for r, c, y, x in trips}


def nearest(places):
    far, queue = {(row, column): 0}, [(row, column)]
    for r, c in queue:
        for to in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if to in roads and to not in far:
                far[to] = far[r, c] + 1
                queue.append(to)
    found = [(far.get(place, 10**9), *place) for place in places]
    return min(found, key=lambda it: (it[0], it[1], it[2]))


while goals and fuel >= 0:
    way, row, column = nearest(goals)
    fuel -= way
    way, row, column = nearest([goals.pop((row, column))])
    fuel = fuel + way if way <= fuel else -1
print(fuel)
