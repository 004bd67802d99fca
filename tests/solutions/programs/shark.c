/* Baby Shark, as C and as C++. Tests put code in place of the capitalized comments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
/* TOP */

static int n, board[400], shark, grown = 2, meals, seconds;

static int eat(void) {
    int distance[400], order[400], count = 0, best = -1;
    memset(distance, -1, sizeof distance);
    distance[order[count++] = shark] = 0;
    for (int i = 0; i < count; i++) {
        int at = order[i];
        int around[] = {at - n, at + n, at % n ? at - 1 : -1, (at + 1) % n ? at + 1 : -1};
        for (int way = 0; way < 4; way++) {
            int to = around[way];
            if (to < 0 || to >= n * n || distance[to] >= 0 || board[to] > grown) continue;
            distance[order[count++] = to] = distance[at] + 1;
        }
    }
    for (int at = 0; at < n * n; at++) {
        if (distance[at] < 0 || board[at] == 0 || board[at] >= grown) continue;
        if (best < 0 || distance[at] < distance[best]) best = at;
    }
    if (best < 0) return 0;
    seconds += distance[best];
    board[shark = best] = 0;
    if (++meals == grown) grown++, meals = 0;
    return 1;
}

int main(void) {
    /* START */
    if (scanf("%d", &n) != 1) return 1;
    for (int at = 0; at < n * n; at++) {
        if (scanf("%d", &board[at]) != 1) return 1;
        if (board[at] == 9) board[shark = at] = 0;
    }
    while (eat()) {}
    printf("%d", seconds);
    /* END */
    return 0;
}
