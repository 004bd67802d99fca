from collections import deque

n, m = map(int, input().split())
grid = [input().split() for _ in range(n)]
distance = {(r, c): 0 for r in range(n) for c in range(m) if grid[r][c] == "1"}
queue = deque(distance)
while queue:
    r, c = queue.popleft()
    for row in range(max(r - 1, 0), min(r + 2, n)):
        for column in range(max(c - 1, 0), min(c + 2, n)):
            if (row, column) not in distance:
                distance[row, column] = distance[r, c] + 1
                queue.append((row, column))
print(max(distance.values()))
