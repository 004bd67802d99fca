"""20061, with each board in an object, below four rows for the red one."""


class Board:
    def __init__(self):
        self.rows = [[0] * 4 for _ in range(10)]

    def drop(self, cells):
        while all(r < 9 and not self.rows[r + 1][c] for r, c in cells):
            cells = [(r + 1, c) for r, c in cells]
        for r, c in cells:
            self.rows[r][c] = 1

    def clear(self):
        kept = [row for row in self.rows if not all(row)]
        self.rows = [[0] * 4 for _ in range(10 - len(kept))] + kept
        return 10 - len(kept)

    def overflow(self):
        while any(self.rows[5]):
            self.rows = [[0] * 4] + self.rows[:9]


green, blue, score = Board(), Board(), 0
for _ in range(int(input())):
    t, x, y = map(int, input().split())
    cells = [(x, y), (x + (t == 3), y + (t == 2))]
    green.drop(cells)
    blue.drop([(c, r) for r, c in cells])
    score += green.clear() + blue.clear()
    green.overflow()
    blue.overflow()
print(score)
print(sum(map(sum, green.rows + blue.rows)))
