"""19237, which plays on for a few seconds after the last that counts."""

n, m, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
facing = [0, *map(int, input().split())]
orders = [[list(map(int, input().split())) for _ in range(4)] for _ in range(m)]
owner = [row[:] for row in board]
until = [[k if shark else 0 for shark in row] for row in board]
MOVES = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]


def move(shark, r, c, time):
    ways = [
        (way, r + MOVES[way][0], c + MOVES[way][1]) for way in orders[shark - 1][facing[shark] - 1]
    ]
    ways = [(way, y, x) for way, y, x in ways if 0 <= y < n and 0 <= x < n]
    free = [(way, y, x) for way, y, x in ways if until[y][x] < time]
    return (free or [(way, y, x) for way, y, x in ways if owner[y][x] == shark])[0]


time = 0
while max(map(max, board)) > 1 and time < 1005:
    time += 1
    after = [[0] * n for _ in range(n)]
    for r in range(n):
        for c in range(n):
            if shark := board[r][c]:
                facing[shark], y, x = move(shark, r, c, time)
                after[y][x] = min(after[y][x] or shark, shark)
    board = after
    for r in range(n):
        for c in range(n):
            if board[r][c]:
                owner[r][c], until[r][c] = board[r][c], time + k
print(time if time <= 1000 else -1)
