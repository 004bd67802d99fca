#include <cstdio>

long long ask(int i, int j) {
    long long sum = 0;
    printf("? %d %d\n", i, j);
    fflush(stdout);
    scanf("%lld", &sum);
    return sum;
}

int main() {
    int n;
    long long with_first[128];
    scanf("%d", &n);
    for (int i = 2; i <= n; i++) with_first[i] = ask(1, i);
    long long first = (with_first[2] + with_first[3] - ask(2, 3)) / 2;
    printf("! %lld", first);
    for (int i = 2; i <= n; i++) printf(" %lld", with_first[i] - first);
    puts("");
}
