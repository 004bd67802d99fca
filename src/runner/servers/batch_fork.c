/* Runs a C or C++ program on a batch of cases, with a fork for each. It stands in for batch_loop.c
 * where a program cannot be linked statically: on a Mac, or with threads.
 *
 * It is linked before the user's object, so that it forks before any of their initializers.
 * Without BANRYE_BATCH it does nothing. */
#include "batch.h"
#include <sys/resource.h>
#include <sys/wait.h>

static long long microseconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    struct timeval user = usage.ru_utime, system = usage.ru_stime;
    return (user.tv_sec + system.tv_sec) * 1000000LL + user.tv_usec + system.tv_usec;
}

/* Returns only in a child, which goes on to the other initializers and to main. */
__attribute__((constructor(101))) static void run_batch(void) {
    if (!getenv("BANRYE_BATCH")) return;
    open_batch();
    while (has_next_case()) {
        take_next_case();
        int status = 0;
        pid_t child = fork();
        if (child == 0) return;
        if (child < 0 || wait4(child, &status, 0, NULL) < 0) _exit(1);
        report_case(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    }
    _exit(0);
}
