// Sort n hidden weights. `? i j` is answered `<` or `>`, and `!` gives the indices in order.
#include <cstdio>
#include <cstdlib>

static void refuse(const char *reason) {
    fputs(reason, stderr);
    exit(1);
}

int main(int, char **argv) {
    FILE *hidden = fopen(argv[1], "r");
    int n, weights[32], i, j;
    fscanf(hidden, "%d", &n);
    for (i = 1; i <= n; i++) fscanf(hidden, "%d", &weights[i]);
    printf("%d\n", n);
    char kind;
    for (int queries = 1; fflush(stdout), scanf(" %c", &kind) == 1 && kind == '?'; queries++) {
        if (queries > n * n) refuse("too many queries");
        if (scanf("%d %d", &i, &j) != 2 || i < 1 || j < 1 || i > n || j > n) refuse("a bad query");
        puts(weights[i] < weights[j] ? "<" : ">");
    }
    for (j = 1; j <= n; j++) {
        if (scanf("%d", &i) != 1 || i < 1 || i > n || weights[i] != j) refuse("not in order");
    }
}
