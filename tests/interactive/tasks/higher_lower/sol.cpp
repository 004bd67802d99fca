#include <cstdio>

int main() {
    int low = 1, high;
    char reply[16];
    scanf("%d", &high);
    while (true) {
        int middle = (low + high) / 2;
        printf("%d\n", middle);
        fflush(stdout);
        if (scanf("%15s", reply) != 1 || reply[0] == 'c') return 0;
        if (reply[0] == 'h') low = middle + 1;
        else high = middle - 1;
    }
}
