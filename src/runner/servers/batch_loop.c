/* Runs a C or C++ program on a batch of cases in one process, like AFL's persistent mode.
 *
 * It is linked statically, after the user's object, and without BANRYE_BATCH it does nothing. It
 * saves the executable's memory before any static initializer has run. That includes the state of
 * the C++ library, and on Linux of the C library and its heap. For each case it restores that,
 * writes the case to the file behind standard input, and runs the initializers and main. The last
 * exit handler then goes on to the next case. A crash ends the batch. */
#include "batch.h"

typedef void (*Function)(void);
typedef struct {
    char *start, *end, *copy;
} Region;

/* The memory that is restored. The list itself lies outside it. */
static Region *saved;

/* The user's zeroed globals lie between these, by the order of linking. They are often hundreds of
 * megabytes, of which a small case touches a few pages. */
extern char banrye_before_globals[], banrye_after_globals[];
/* Up to this size, writing zeros is quicker than asking the system which pages need them. */
enum { FEW_ZEROS = 128 << 10 };

int main(int argc, char **argv, char **envp);
static void end_case(int status, void *unused);
/* It has to come before the C++ library's initializers too, whose priorities are reserved. */
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((constructor(1))) static void start_batch(void);

#ifdef _WIN32
/* The linker's names have no leading underscore, not even with 32 bits. */
extern char data_start[] __asm__("__data_start__"), data_end[] __asm__("__data_end__");
extern char bss_start[] __asm__("__bss_start__"), bss_end[] __asm__("__bss_end__");
extern Function __CTOR_LIST__[];
void __do_global_dtors(void), __real_exit(int);
int __real_atexit(Function), __real_fclose(FILE *);

/* Here the C library is a DLL. So its exit handlers are kept in the executable instead, its
 * streams stay open, and what a case does not free is lost until the batch ends. */
static Function exit_handlers[1024];
static size_t exit_handler_count;

int __wrap_atexit(Function handler) {
    if (!batch) return __real_atexit(handler);
    if (exit_handler_count == sizeof exit_handlers / sizeof *exit_handlers) _exit(1);
    exit_handlers[exit_handler_count++] = handler;
    return 0;
}

void __wrap_exit(int status) {
    if (!batch) __real_exit(status);
    while (exit_handler_count > 0) exit_handlers[--exit_handler_count]();
    __do_global_dtors();
    end_case(status, NULL);
}

int __wrap_fclose(FILE *file) {
    if (batch && (file == stdin || file == stdout)) return file == stdout ? fflush(file) : 0;
    return __real_fclose(file);
}

static long long microseconds(void) { return clock() * (1000000LL / CLOCKS_PER_SEC); }

static void find_memory(char *zeros, char *zeros_end) {
    saved[0] = (Region){data_start, data_end, NULL};
    saved[1] = (Region){bss_start, zeros, NULL};
    saved[2] = (Region){zeros_end, bss_end, NULL};
}

/* A page of an executable is copy-on-write until it is written. Wine says so of every page. */
static void zero_pages(char *start, char *end) {
    MEMORY_BASIC_INFORMATION pages;
    int tells = VirtualQuery(&batch, &pages, sizeof pages) && pages.Protect == PAGE_READWRITE;
    while (tells && start < end && VirtualQuery(start, &pages, sizeof pages)) {
        char *next = (char *)pages.BaseAddress + pages.RegionSize;
        if (next > end) next = end;
        if (pages.Protect != PAGE_WRITECOPY) memset(start, 0, (size_t)(next - start));
        start = next;
    }
    memset(start, 0, (size_t)(end - start));
}

static void run_program(void) {
    srand(1);
    size_t count = 0;
    while (__CTOR_LIST__[count + 1]) count++;
    for (; count > 0; count--) {
        if (__CTOR_LIST__[count] != start_batch) __CTOR_LIST__[count]();
    }
    __wrap_exit(main(1, (char *[]){"program", NULL}, (char *[]){NULL}));
}
#else
#include <malloc.h>
#include <sys/syscall.h>

extern char __data_start[], _end[];
extern Function __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];

static long long microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

/* Does once what would take over a third of each case of a C++ program: setting up the locale, and
 * growing the heap for the buffers of the streams. */
static void warm_up(void) {
    extern void classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));
    enum { USUAL_STEP = 128 << 10, BLOCK = 120 << 10 };
    if (classic_locale) classic_locale();
    mallopt(M_TRIM_THRESHOLD, 4 * USUAL_STEP);
    mallopt(M_TOP_PAD, 0);
    void *volatile first = malloc(BLOCK), *volatile second = malloc(BLOCK);
    free(second);
    free(first);
    mallopt(M_TOP_PAD, USUAL_STEP);
}

/* The heap, which also holds the thread's own variables, starts where nothing is mapped below. */
static void find_memory(char *zeros, char *zeros_end) {
    warm_up();
    uintptr_t page = (uintptr_t)getpagesize();
    char *heap_end = sbrk(0), *heap = heap_end - (uintptr_t)heap_end % page;
    while (heap > _end && msync(heap - page, page, MS_ASYNC) == 0) heap -= page;
    saved[0] = (Region){__data_start, zeros, NULL};
    saved[1] = (Region){zeros_end, _end, NULL};
    saved[2] = (Region){heap, heap_end, NULL};
    /* A huge page would be cleared whole for one touch. */
    zeros -= (uintptr_t)zeros % page;
    madvise(zeros, (size_t)(zeros_end - zeros), MADV_NOHUGEPAGE);
}

static void zero_pages(char *start, char *end) {
    uintptr_t page = (uintptr_t)getpagesize();
    size_t head = -(uintptr_t)start % page, tail = (uintptr_t)end % page;
    memset(start, 0, head);
    memset(end - tail, 0, tail);
    if (madvise(start + head, (size_t)(end - start) - head - tail, MADV_DONTNEED) != 0) _exit(1);
}

static void run_destructors(void) {
    for (Function *it = __fini_array_end; it > __fini_array_start;) (*--it)();
}

static void run_program(void) {
    syscall(SYS_brk, saved[2].end);
    on_exit(end_case, NULL);
    atexit(run_destructors);
    for (Function *it = __init_array_start; it < __init_array_end; it++) {
        if (*it != start_batch) (*it)();
    }
    exit(main(1, (char *[]){"program", NULL}, environ));
}
#endif

/* Never returns: each case runs a few small frames deeper than the one before it. */
static void start_case(void) {
    if (!has_next_case()) _exit(0);
    for (Region *it = saved; it < saved + 3; it++) {
        memcpy(it->start, it->copy, (size_t)(it->end - it->start));
    }
    char *zeros = banrye_before_globals, *zeros_end = banrye_after_globals;
    if (zeros_end - zeros > FEW_ZEROS) {
        zero_pages(zeros, zeros_end);
    } else {
        memset(zeros, 0, (size_t)(zeros_end - zeros));
    }
    take_next_case();
    run_program();
}

static void end_case(int status, void *unused) {
    (void)unused;
    fflush(NULL);
    report_case(status & 0xFF);
    start_case();
}

static void start_batch(void) {
    if (!getenv("BANRYE_BATCH")) return;
    if ((uintptr_t)banrye_after_globals < (uintptr_t)banrye_before_globals) _exit(1);
    open_batch();
    saved = allocate(3 * sizeof *saved);
    find_memory(banrye_before_globals, banrye_after_globals);
    for (Region *it = saved; it < saved + 3; it++) {
        size_t size = (size_t)(it->end - it->start);
        it->copy = memcpy(allocate(size), it->start, size);
    }
    start_case();
}
