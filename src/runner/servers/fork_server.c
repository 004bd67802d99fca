/* The fork server for C and C++, linked into the user's program.
 *
 * It forks before the program's static initializers run, so each child starts as a new process
 * would. The protocol is described in process/protocol.rs. Without BANRYE_SERVE it does nothing.
 *
 * A solution may have a global called read or write, which would take the place of the library's
 * function here. So this calls only functions that nobody names a variable after, and it leaves
 * the heap and stdio untouched. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define __real_main main
#define PEAK_MEMORY_UNIT 1
#else
#define PEAK_MEMORY_UNIT 1024
#endif

enum { REQUESTS = 3, REPLIES = 4, LONGEST_REQUEST = 4096 };

int __real_main(int argc, char **argv, char **envp);

static char request[LONGEST_REQUEST];
static uint32_t request_length;
static char *arguments[LONGEST_REQUEST + 2];
/* Counts the runs if BANRYE_STACK_GARBAGE is set, and otherwise stays 0. */
static uint64_t garbage_seed;

/* A small case takes less time than waking another core, so a child starts on the server's. */
#ifdef __linux__
static cpu_set_t all_cores;
static int is_pinned;

static void stay_on_this_core(void) {
    static const cpu_set_t no_cores;
    static cpu_set_t this_core;
    int core = sched_getcpu();
    this_core = no_cores;
    CPU_SET(core, &this_core);
    is_pinned = sched_getaffinity(0, sizeof all_cores, &all_cores) == 0 &&
              sched_setaffinity(0, sizeof this_core, &this_core) == 0;
}

static void use_any_core(void) {
    if (is_pinned) sched_setaffinity(0, sizeof all_cores, &all_cores);
}
#else
static void stay_on_this_core(void) {}
static void use_any_core(void) {}
#endif

static void receive(void *buffer, size_t length) {
    struct iovec rest = {buffer, length};
    while (rest.iov_len > 0) {
        ssize_t got = readv(REQUESTS, &rest, 1);
        if (got <= 0) _exit(0);
        rest.iov_base = (char *)rest.iov_base + got;
        rest.iov_len -= (size_t)got;
    }
}

/* Sends one line: a word, then numbers. */
static void reply(const char *word, const uint64_t *numbers, int count) {
    static char line[128];
    char *end = line;
    while (*word) *end++ = *word++;
    for (int i = 0; i < count; i++) {
        uint64_t place = 1;
        while (numbers[i] / place >= 10) place *= 10;
        *end++ = ' ';
        for (; place > 0; place /= 10) *end++ = (char)('0' + numbers[i] / place % 10);
    }
    *end++ = '\n';
    struct iovec whole = {line, (size_t)(end - line)};
    if (writev(REPLIES, &whole, 1) < 0) _exit(1);
}

static uint64_t microseconds(struct timeval span) {
    return (uint64_t)span.tv_sec * 1000000 + (uint64_t)span.tv_usec;
}

/* Orphans become this process's children, so any child that is left is one. */
static int orphans_remain(void) {
    pid_t reaped;
    do reaped = wait4(-1, NULL, WNOHANG, NULL);
    while (reaped > 0);
    return reaped == 0;
}

static void report(pid_t child) {
    static struct rusage usage;
    static int status;
    reply("pid", (uint64_t[]){(uint64_t)child}, 1);
    if (wait4(child, &status, 0, &usage) < 0) _exit(1);
    uint64_t facts[] = {
        (uint64_t)status,
        microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
        (uint64_t)usage.ru_maxrss * PEAK_MEMORY_UNIT,
        (uint64_t)orphans_remain(),
    };
    reply("end", facts, 4);
}

/* Where the arguments start, after any pipes. */
static uint32_t first_argument;

static void open_pipes(void) {
    static const char sign[] = "BANRYE_PIPES";
    if (request_length < sizeof sign || __builtin_memcmp(request, sign, sizeof sign) != 0) return;
    first_argument = sizeof sign;
    for (int stream = 0; stream < 2; stream++) {
        int file = openat(AT_FDCWD, request + first_argument, (stream ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
        if (file < 0 || dup2(file, stream) < 0) _exit(1);
        /* Closing has no name that is safe here, but replacing does the same. */
        dup2(REQUESTS, file);
        while (request[first_argument++]) {}
    }
}

/* Returns only in a child, which goes on to the other initializers and to main. */
__attribute__((constructor(101))) static void serve(void) {
    if (!getenv("BANRYE_SERVE")) return;
    int adds_garbage = getenv("BANRYE_STACK_GARBAGE") != NULL;
    unsetenv("BANRYE_SERVE");
    unsetenv("BANRYE_STACK_GARBAGE");
    fcntl(REQUESTS, F_SETFD, FD_CLOEXEC);
    fcntl(REPLIES, F_SETFD, FD_CLOEXEC);
    reply("ready", NULL, 0);
    for (;;) {
        receive(&request_length, sizeof request_length);
        if (request_length > LONGEST_REQUEST) _exit(1);
        receive(request, request_length);
        garbage_seed += (uint64_t)adds_garbage;
        stay_on_this_core();
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child > 0) report(child);
        use_any_core();
        if (child == 0) break;
    }
    open_pipes();
}

/* In a fresh process an uninitialized local holds whatever the loader left, which changes from run
 * to run. Children would all inherit the same, so every other one gets new garbage where main's
 * frame will be. It is little enough to touch hardly any page that the run would not. */
__attribute__((noinline)) static void fill_stack_with_garbage(void) {
    volatile uint64_t words[128];
    uint64_t garbage = garbage_seed;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        words[i] = garbage = garbage * 6364136223846793005u + 1442695040888963407u;
    }
}

/* The linker calls this in place of main, which is how a child gets arguments of its own. */
int __wrap_main(int argc, char **argv, char **envp) {
    if (request_length > 0) {
        argc = 0;
        arguments[argc++] = argv[0];
        for (uint32_t i = first_argument; i < request_length; i++) {
            if (i == first_argument || request[i - 1] == '\0') arguments[argc++] = request + i;
        }
        argv = arguments;
    }
    if (garbage_seed % 2 == 0) return __real_main(argc, argv, envp);
    fill_stack_with_garbage();
    /* Not a tail call, which would put main's frame above the garbage. */
    volatile int status = __real_main(argc, argv, envp);
    return status;
}
