// Find n hidden numbers in n queries. `? i j` is answered with the sum of two different ones.
#include <cassert>
#include <cstdio>

int main(int, char **argv) {
    FILE *hidden = fopen(argv[1], "r");
    long long a[128], value;
    int n, i, j;
    fscanf(hidden, "%d", &n);
    for (i = 1; i <= n; i++) fscanf(hidden, "%lld", &a[i]);
    printf("%d\n", n);
    char kind;
    for (int queries = 1; fflush(stdout), scanf(" %c", &kind) == 1 && kind == '?'; queries++) {
        if (queries > n) return fputs("query limit exceeded", stderr), 1;
        if (scanf("%d %d", &i, &j) != 2 || i == j) return fputs("a bad query", stderr), 2;
        printf("%lld\n", a[i] + a[j]);
    }
    for (i = 1; i <= n; i++) {
        int count = scanf("%lld", &value);
        assert(count == 1);
        if (value != a[i]) return fprintf(stderr, "number %d is wrong", i), 1;
    }
}
