/* What both ways of running a batch in C and C++ share: reading its cases, the probes of
 * instrument/coverage, and the line that ends each case. See program/batch.rs.
 *
 * With BANRYE_BATCH=serve the process is a resident server (see process/protocol.rs), and each
 * request brings a batch. That is for interactive cases, which cannot share one.
 *
 * As in fork_server.c, this calls only functions that nobody names a variable after. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_PROBES = 4096, OUT_OF_STEPS = 124 };
/* A server's batches have one case each. It ends in time, as each may leave memory behind. */
enum { MOST_SERVED = 1000, LONGEST_SERVED = 16 << 10 };

/* Block and comparison of one number. */
typedef struct {
    unsigned count, outcomes;
    long long left, right;
} Probe;

/* What has to outlast a case, and so lies outside the program's own memory. */
static struct {
    char *next, *end;
    long long started, deadline, steps_left, probes_used;
    /* Standard input and output under other numbers, since the program may close those. */
    int input, output;
    /* Only for a server. */
    int serves, served, requests, replies;
    Probe probes[MOST_PROBES];
    char request[LONGEST_SERVED], line[64 + 80 * MOST_PROBES];
} *batch;

long long banrye_mutant;

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static void *allocate(size_t size) { return calloc(size, 1); }
static long long size_of(int file) { return _filelength(file); }
static void put(int file, const char *bytes, size_t size) { _write(file, bytes, (unsigned)size); }
static void get(int file, char *bytes, size_t size) { _read(file, bytes, (unsigned)size); }

static int duplicate(int file) {
    int copy = _dup(file);
    _setmode(copy, _O_BINARY);
    return copy;
}

static void give_input(const char *input, size_t size) {
    _lseek(batch->input, 0, SEEK_SET);
    put(batch->input, input, size);
    _chsize(batch->input, (long)size);
    rewind(stdin);
}

static void give_pipe(const char *name, int stream) {
    int file = _open(name, stream ? _O_WRONLY : _O_RDONLY);
    if (file < 0 || _dup2(file, stream) < 0) _exit(1);
    _close(file);
    if (!stream) rewind(stdin);
}

static void take_pipes_back(void) {
    _dup2(batch->input, 0);
    _dup2(batch->output, 1);
}

static void connect_to_harness(void) {
    batch->requests = _open(getenv("BANRYE_REQUESTS"), _O_RDONLY | _O_BINARY);
    batch->replies = _open(getenv("BANRYE_REPLIES"), _O_WRONLY | _O_BINARY);
}

static int receive_request(char *bytes, size_t size) { return _read(batch->requests, bytes, (unsigned)size); }
#else
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

static void *allocate(size_t size) {
    return mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
}

static long long size_of(int file) { return lseek(file, 0, SEEK_END); }
static int duplicate(int file) { return fcntl(file, F_DUPFD_CLOEXEC, 100); }

static void put(int file, char *bytes, size_t size) {
    if (writev(file, &(struct iovec){bytes, size}, 1) < 0) _exit(1);
}

static void get(int file, char *bytes, size_t size) {
    if (pread(file, bytes, size, 0) != (ssize_t)size) _exit(1);
}

static void give_input(const char *input, size_t size) {
    if (pwrite(batch->input, input, size, 0) < 0 || ftruncate(batch->input, (off_t)size)) _exit(1);
    lseek(batch->input, 0, SEEK_SET);
    dup2(batch->input, STDIN_FILENO);
    dup2(batch->output, STDOUT_FILENO);
}

static void give_pipe(const char *name, int stream) {
    int file = openat(AT_FDCWD, name, stream ? O_WRONLY : O_RDONLY);
    if (file < 0 || dup2(file, stream) < 0) _exit(1);
    /* Closing has no name that is safe here, but replacing does the same. */
    dup2(batch->input, file);
}

static void take_pipes_back(void) {
    dup2(batch->input, STDIN_FILENO);
    dup2(batch->output, STDOUT_FILENO);
}

static void connect_to_harness(void) { batch->requests = 3, batch->replies = 4; }

static int receive_request(char *bytes, size_t size) {
    return (int)readv(batch->requests, &(struct iovec){bytes, size}, 1);
}
#endif

/* The CPU time that the batch has taken. */
static long long microseconds(void);

static Probe *probe(long long number) {
    if (!batch || number < 0 || number >= MOST_PROBES) return NULL;
    if (number >= batch->probes_used) batch->probes_used = number + 1;
    return &batch->probes[number];
}

_Bool banrye_block(long long block) {
    Probe *it = probe(block);
    if (it) it->count++;
    if (batch && --batch->steps_left == -1) exit(OUT_OF_STEPS);
    return 1;
}

static uint64_t apart(long long a, long long b) {
    return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
}

_Bool banrye_operands(long long site, long long left, long long right) {
    Probe *it = probe(site);
    if (!it) return 1;
    it->outcomes |= left < right ? 1 : left == right ? 2 : 4;
    /* Less 1, a distance of 0 is the greatest. */
    if (apart(left, right) - 1 < apart(it->left, it->right) - 1) it->left = left, it->right = right;
    return 1;
}

static long long next_number(void) {
    long long number = strtol(batch->next, &batch->next, 10);
    batch->next++;
    return number;
}

static void read_batch(void) {
    size_t size = (size_t)size_of(batch->input);
    batch->next = batch->serves && size < sizeof batch->request ? batch->request : allocate(size + 1);
    batch->end = batch->next + size;
    get(batch->input, batch->next, size);
    batch->started = microseconds();
    batch->deadline = batch->started + next_number();
}

static void open_batch(void) {
    batch = allocate(sizeof *batch);
    batch->input = duplicate(0);
    batch->output = duplicate(1);
    batch->serves = *getenv("BANRYE_BATCH") == 's';
    if (batch->serves) {
        connect_to_harness();
        put(batch->replies, (char[]){"ready\n"}, 6);
    } else {
        read_batch();
    }
}

static int has_next_case(void) {
    /* A request has no arguments, so it is only its length. */
    char length[4];
    if (batch->serves && receive_request(length, sizeof length) == sizeof length) read_batch();
    return batch->next < batch->end && batch->started < batch->deadline;
}

/* Puts it behind standard input, or opens the pipes that it names. */
static void take_next_case(void) {
    size_t size = (size_t)next_number();
    batch->steps_left = next_number();
    banrye_mutant = next_number();
    next_number(); /* There is no script. */
    if (size > 0 && !*batch->next) {
        give_pipe(batch->next + 1, 0);
        give_pipe(batch->next + 2 + strlen(batch->next + 1), 1);
    } else {
        give_input(batch->next, size);
    }
    batch->next += size;
}

/* An old C library of Windows has no format for a long long. */
static char *add_number(char *end, char before, long long number) {
    uint64_t magnitude = apart(number, 0), place = 1;
    while (magnitude / place >= 10) place *= 10;
    *end++ = before;
    if (number < 0) *end++ = '-';
    for (; place > 0; place /= 10) *end++ = (char)('0' + magnitude / place % 10);
    return end;
}

static void report_case(int status) {
    long long now = microseconds();
    char *end = (char *)memcpy(batch->line, "\0end", 4) + 4;
    end = add_number(add_number(end, ' ', status), ' ', now - batch->started);
    for (long long number = 0; number < batch->probes_used; number++) {
        Probe *it = &batch->probes[number];
        if (it->count) end = add_number(add_number(end, ' ', number), ':', it->count);
        if (it->outcomes) {
            end = add_number(add_number(end, ' ', number), ':', it->outcomes);
            end = add_number(add_number(end, ':', it->left), ':', it->right);
        }
        *it = (Probe){0, 0, 0, 0};
    }
    *end++ = '\n';
    put(batch->output, batch->line, (size_t)(end - batch->line));
    batch->started = now;
    batch->probes_used = 0;
    if (batch->serves) {
        char reply[] = "end 0 0 0 0\n";
        if (++batch->served == MOST_SERVED) reply[sizeof reply - 3] = '1';
        take_pipes_back();
        put(batch->replies, reply, sizeof reply - 1);
    }
}
