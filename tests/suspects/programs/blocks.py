"""21609, with a border around the board and None for an empty cell."""

n, m = map(int, input().split())
board = [[-1] * (n + 2)]
board += [[-1, *map(int, input().split()), -1] for _ in range(n)]
board += [[-1] * (n + 2)]


def group_at(r, c):
    cells: list
    cells = [(r, c)]
    for y, x in cells:
        for near in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if near not in cells and board[near[0]][near[1]] in (0, board[r][c]):
                cells.append(near)
    return cells


def choose():
    best, seen = (1, 0, 0, 0, []), set()
    for r in range(1, n + 1):
        for c in range(1, n + 1):
            if (board[r][c] or 0) > 0 and (r, c) not in seen:
                cells = group_at(r, c)
                seen.update(cells)
                rainbows = sum(board[y][x] == 0 for y, x in cells)
                if len(cells) > 1:
                    best = max(best, (len(cells), rainbows, r, c, cells))
    del seen
    return best[4]


def gravity():
    for c in range(1, n + 1):
        for r in range(n - 1, 0, -1):
            y = r
            while board[y][c] not in (None, -1) and board[y + 1][c] is None:
                board[y + 1][c], board[y][c] = board[y][c], None
                y += 1


def turn():
    return [list(row) for row in zip(*board, strict=True)][::-1]


score = 0
while True:
    group = choose()
    if not group:
        break
    score += len(group) ** 2
    for r, c in group:
        board[r][c] = None
    gravity()
    board = turn()
    gravity()  # again
print(score)
