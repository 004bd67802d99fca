// 17143, with a 1-based board of structs that is far larger than a small case.
#include <cstdio>
#include <cstring>
#include <vector>
#define EACH(i, n) for (int i = 1; i <= (n); i++)
using namespace std;

struct Shark { int speed, way, size; };
Shark sea[101][101], after[101][101];
int rows, columns;

int fish(int c) {
    for (int r = 1; r <= rows; r++) {
        int size = sea[r][c].size;
        sea[r][c] = {};
        if (size) return size;
    }
    return 0;
}

void swim() {
    const vector<int> down{0, -1, 1, 0, 0}, right{0, 0, 0, 1, -1};
    memset(after, 0, sizeof after);
    EACH(r, rows) {
        for (int c = 1; c <= columns; c++) {
            Shark shark = sea[r][c];
            int y = r, x = c;
            for (int step = shark.speed % (2 * (shark.way <= 2 ? rows : columns) - 2); step--;) {
                int ny = y + down[shark.way], nx = x + right[shark.way];
                if (ny < 1 || ny > rows || nx < 1 || nx > columns) shark.way += shark.way % 2 ? 1 : -1;
                y += down[shark.way], x += right[shark.way];
            }
            if (shark.size > after[y][x].size) after[y][x] = shark;
        }
    }
    memcpy(sea, after, sizeof sea);
}

int main() {
    int count, caught = 0;
    scanf("%d %d %d", &rows, &columns, &count);
    while (count--) {
        int r, c;
        scanf("%d %d", &r, &c);
        scanf("%d %d %d", &sea[r][c].speed, &sea[r][c].way, &sea[r][c].size);
    }
    for (int c = 1; c <= columns; c++) {
        caught += fish(c);
        swim();
    }
    printf("%d\n", caught);
}
