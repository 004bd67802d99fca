from collections import deque

n, m = map(int, input().split())
grid = [input().split() for _ in range(n)]
distance = {(r, c): 0 for r in range(n) for c in range(m) if grid[r][c] == "1"}
queue = deque(distance)
while queue:
    r, c = queue.popleft()
    for row, column in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= row < n and 0 <= column < m and (row, column) not in distance:
            distance[row, column] = distance[r, c] + 1
            queue.append((row, column))
print(max(distance.values()))
