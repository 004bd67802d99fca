/* Counts loops, follows calls and takes snapshots, as diagnose/tracer/snapshot.rs describes.
 * The copy defines BANRYE_LOOPS, and BANRYE_WAITS as 1 to have a snapshot at every statement. */
#include <stdio.h>

/* Their headers would also declare names that the program may use as its own, such as `time`. */
#define BANRYE_QUOTE(text) #text
#define BANRYE_SYMBOL(prefix, name) __asm__(BANRYE_QUOTE(prefix) name)
extern long banrye_clock(void) BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "clock");
extern void banrye_exit(int) BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "_Exit");
extern void *banrye_signal(int, void (*)(int)) BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "signal");

/* A snapshot shows so many frames, out of a ring of so many. The pause is in microseconds, and the
 * stride is the most iterations of a loop between two readings of the clock. */
enum { BANRYE_FRAMES = 32, BANRYE_KEPT = 1 << 16, BANRYE_PAUSE = 2000, BANRYE_STRIDE = 4096 };

#ifdef _WIN32
enum { BANRYE_SIGABRT = 22, BANRYE_TICK_MICROSECONDS = 1000 };
#else
enum { BANRYE_SIGABRT = 6, BANRYE_TICK_MICROSECONDS = 1 };
#endif

static FILE *banrye_record;
static unsigned long long banrye_entries[BANRYE_LOOPS + 1];
/* The last of each is for calls. */
static unsigned long long banrye_rounds[BANRYE_LOOPS + 1], banrye_due[BANRYE_LOOPS + 1];
static volatile unsigned banrye_depth, banrye_lines[BANRYE_KEPT];

static void banrye_snapshot(const char *state) {
    unsigned i, depth = banrye_depth;
    if (!banrye_record) return;
    fprintf(banrye_record, "%s |", state);
    for (i = 0; i + 1 <= BANRYE_LOOPS; i++) {
        fprintf(banrye_record, " %.0f %.0f", (double)banrye_entries[i], (double)banrye_rounds[i]);
    }
    fprintf(banrye_record, " | %u |", depth);
    for (i = 0; i < depth && i < BANRYE_FRAMES; i++) {
        fprintf(banrye_record, " %u", banrye_lines[(depth - i) % BANRYE_KEPT]);
    }
    fputc('\n', banrye_record);
    fflush(banrye_record);
}

static void banrye_crash(int number) {
    banrye_snapshot("crashed");
    banrye_exit(128 + number);
}

/* Before the program's own initializers. The buffer is not on the heap, which a crash may ruin. */
__attribute__((constructor(200))) static void banrye_start(void) {
    static char buffer[4096];
    /* SIGILL, SIGTRAP, SIGFPE and SIGSEGV, whose numbers are the same everywhere. */
    static const int signals[] = {4, 5, 8, 11, BANRYE_SIGABRT};
    unsigned i;
    banrye_record = fopen("banrye.snapshots", "w");
    if (banrye_record) setvbuf(banrye_record, buffer, _IOFBF, sizeof buffer);
    for (i = 0; i < sizeof signals / sizeof *signals; i++) banrye_signal(signals[i], banrye_crash);
}

/* The clock is expensive, so a loop reads it less often the more iterations it has made. */
__attribute__((noinline)) static void banrye_check_clock(unsigned loop) {
    static long last;
    long now = banrye_clock() * BANRYE_TICK_MICROSECONDS;
    unsigned long long stride = banrye_rounds[loop] / 16;
    banrye_due[loop] = banrye_rounds[loop] + (stride < BANRYE_STRIDE ? stride : +BANRYE_STRIDE);
    if (now - last < BANRYE_PAUSE) return;
    last = now;
    banrye_snapshot("running");
}

#define BANRYE_AT(line) \
    (banrye_lines[banrye_depth % BANRYE_KEPT] = line, BANRYE_WAITS ? banrye_snapshot("running") : (void)0)
#define BANRYE_TICK(loop) (++banrye_rounds[loop] > banrye_due[loop] ? banrye_check_clock(loop) : (void)0)
/* Goes before a statement and leaves it one statement, which an `else` may still follow. */
#define BANRYE_FIRST(action) if ((action), 0) {} else
#define BANRYE_ENTER(loop) BANRYE_FIRST(++banrye_entries[loop])
#define BANRYE_ROUND(loop) BANRYE_FIRST(BANRYE_TICK(loop))

__attribute__((unused)) static char banrye_call(unsigned line) {
    banrye_depth = banrye_depth + 1;
    BANRYE_AT(line);
    BANRYE_TICK(BANRYE_LOOPS);
    return 0;
}

__attribute__((unused)) static void banrye_return(char *frame) {
    (void)frame;
    banrye_depth = banrye_depth - 1;
}

#define BANRYE_CALL(line) char banrye_frame __attribute__((cleanup(banrye_return), unused)) = banrye_call(line);
