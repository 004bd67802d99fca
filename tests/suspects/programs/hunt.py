"""19236, with a copy of the sea for each branch of the search."""

STEPS = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]
CELLS = [(r, c) for r in range(4) for c in range(4)]


def drift(sea, shark):
    for number in range(1, 17):
        for r, c in [(r, c) for r, c in CELLS if sea[r][c][0] == number]:
            way = sea[r][c][1]
            while (to := (r + STEPS[way][0], c + STEPS[way][1])) not in CELLS or to == shark:
                way = (way + 1) % 8
            sea[r][c], sea[to[0]][to[1]] = sea[to[0]][to[1]], (number, way)


def feed(before, r, c, score, rests):
    sea = [row[:] for row in before]
    meal, way = sea[r][c]
    sea[r][c] = (0, way)
    score += meal
    drift(sea, (r, c))
    best = score
    for far in 1, 2, 3:
        y, x = r + far * STEPS[way][0], c + far * STEPS[way][1]
        if (y, x) in CELLS and (sea[y][x][0] or rests > 0):
            best = max(best, feed(sea, y, x, score, rests - (sea[y][x][0] == 0)))
    return best


numbers = [list(map(int, input().split())) for _ in range(4)]
start = [[(row[2 * c], row[2 * c + 1] - 1) for c in range(4)] for row in numbers]
print(feed(start, 0, 0, 0, 0))
