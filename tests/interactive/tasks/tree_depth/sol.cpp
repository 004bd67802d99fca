#include <cstdio>

int main() {
    int n, parents[64] = {}, height = 0;
    scanf("%d", &n);
    for (int child = 2; child <= n; child++) {
        printf("? %d\n", child);
        fflush(stdout);
        scanf("%d", &parents[child]);
    }
    for (int start = 1; start <= n; start++) {
        int depth = 0;
        for (volatile int at = start; at != 1; at = parents[at]) depth = (depth + 1) % 64;
        if (depth > height) height = depth;
    }
    printf("! %d\n", height);
}
