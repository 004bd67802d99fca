"""Baby Shark. Tests put code in place of the capitalized comments."""

import sys

# TOP


def play(n, board):
    shark, grown, meals, seconds = board.index(9), 2, 0, 0
    while True:
        board[shark] = 0
        distance, order, best = {shark: 0}, [shark], None
        for at in order:
            for to in (at - n, at + n, at - (at % n > 0), at + (at % n < n - 1)):
                if 0 <= to < n * n and to not in distance and board[to] <= grown:
                    distance[to] = distance[at] + 1
                    order.append(to)
        for at in sorted(order):
            if 0 < board[at] < grown and (best is None or distance[at] < distance[best]):
                best = at
        if best is None:
            return seconds
        shark, seconds, meals = best, seconds + distance[best], meals + 1
        if meals == grown:
            grown, meals = grown + 1, 0


# START
n, *board = map(int, sys.stdin.read().split())
print(play(n, board))
# END
