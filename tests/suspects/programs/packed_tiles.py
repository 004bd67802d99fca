"""20061 with each board in one number, which the watcher cannot see into."""


def drop(board, shape):
    """A board has four bits to a row, and its lowest row first."""
    row = 4
    while row > 0 and not board & shape << 4 * (row - 1):
        row -= 1
    board |= shape << 4 * row
    cleared = 0
    for row in range(5, -1, -1):
        if board >> 4 * row & 15 == 15:
            board = board >> 4 * (row + 1) << 4 * row | board & (1 << 4 * row) - 1
            cleared += 1
    while board >> 16:
        board >>= 4
    return board, cleared


green = blue = score = 0
for _ in range(int(input())):
    t, x, y = map(int, input().split())
    green, rows = drop(green, (1, 3, 17)[t - 1] << y)
    blue, columns = drop(blue, (1, 17, 3)[t - 1] << x)
    score += rows + columns
print(score)
print(bin(green).count("1") + bin(blue).count("1"))
