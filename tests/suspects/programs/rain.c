/* 21610, with local arrays that are handed to functions. */
#include <stdio.h>

static const int down[] = {0, 0, -1, -1, -1, 0, 1, 1, 1}, right[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};

static void rain(int n, long long water[n][n], char cloud[n][n], char wet[n][n], int way, int far) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int y = (r + down[way] * far + 50 * n) % n, x = (c + right[way] * far + 50 * n) % n;
            wet[y][x] = cloud[r][c];
            water[y][x] += cloud[r][c];
        }
}

static void copy(int n, long long water[n][n], char wet[n][n]) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            for (int way = 2; way <= 8 && wet[r][c]; way += 2) {
                int y = r + down[way], x = c + right[way];
                if (y >= 0 && y < n && x >= 0 && x < n && water[y][x] > 0) water[r][c]++;
            }
}

static void gather(int n, long long water[n][n], char cloud[n][n], char wet[n][n]) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            cloud[r][c] = !wet[r][c] && water[r][c] >= 2;
            water[r][c] -= 2 * cloud[r][c];
        }
}

int main(void) {
    int n, commands, way, far;
    if (scanf("%d %d", &n, &commands) != 2) return 1;
    long long water[n][n], total = 0;
    char cloud[n][n], wet[n][n];
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (scanf("%lld", &water[r][c]) != 1) return 1;
            cloud[r][c] = r >= n - 2 && c < 2;
        }
    while (commands-- && scanf("%d %d", &way, &far) == 2) {
        rain(n, water, cloud, wet, way, far);
        copy(n, water, wet);
        gather(n, water, cloud, wet);
    }
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) total += water[r][c];
    printf("%lld\n", total);
    return 0;
}
