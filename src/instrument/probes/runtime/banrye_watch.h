/* Logs the sites that a copy reaches and its variables' values, for builtin/watcher.
 *
 * It includes only <stdio.h>, since other headers take names that solutions use. */
#pragma once
#include <stdio.h>

enum { BANRYE_MAX_ITEMS = 150, BANRYE_FIELDS = 8, BANRYE_SITE_COST = 40 };
enum { BANRYE_TEXT = 1 << 14, BANRYE_SITES = 1 << 13, BANRYE_PENDING = 128 };

/* A row this short may hold the fields of one object, so it is never cut. */
enum { BANRYE_SHORT_ROW = 16 };

/* Writes one element of an array, given its address and its size. */
typedef void (*banrye_writer)(const void *, size_t);

struct banrye_variable {
    int number, is_global, rank;
    const char *place;
    banrye_writer write;
    size_t size, lengths[3];
};

static struct {
    FILE *file;
    int has_started, side, budget, max_visits, flushes;
    int length, pending_count, visits[BANRYE_SITES];
    struct banrye_variable pending[BANRYE_PENDING];
    char text[BANRYE_TEXT + 32];
} banrye;

static inline void banrye_start(void) {
    if (!banrye.has_started) {
        FILE *settings = fopen("banrye.watch", "r");
        int count = fscanf(settings, "%d %d %d %d", &banrye.side, &banrye.budget, &banrye.max_visits,
                           &banrye.flushes);
        if (count != 4) __builtin_abort();
        fclose(settings);
        banrye.file = fopen("banrye.recording", "wb");
        banrye.has_started = 1;
    }
}

static inline void banrye_char(char letter) {
    if (banrye.length < BANRYE_TEXT) banrye.text[banrye.length++] = letter;
}

static inline void banrye_number(long long number) {
    unsigned long long rest = number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number;
    char digits[20];
    int count = 0;
    if (banrye.length >= BANRYE_TEXT) return;
    if (number < 0) banrye.text[banrye.length++] = '-';
    do digits[count++] = (char)('0' + rest % 10);
    while (rest /= 10);
    while (count) banrye.text[banrye.length++] = digits[--count];
    banrye.text[banrye.length++] = ' ';
}

static inline void banrye_end_line(void) {
    banrye.text[banrye.length++] = '\n';
    banrye.budget -= (int)fwrite(banrye.text, 1, (size_t)banrye.length, banrye.file);
    banrye.length = 0;
}

/* A struct is logged as a row of ints, which is what the fields of a game piece nearly always are. */
static inline void banrye_struct(const void *place, size_t size) {
    banrye_char('[');
    for (size_t i = 0; i < size / sizeof(int) && i < BANRYE_FIELDS; i++) {
        int field;
        __builtin_memcpy(&field, (const char *)place + i * sizeof field, sizeof field);
        banrye_number(field);
    }
    banrye_char(']');
}

static inline void banrye_array(const char *place, banrye_writer write, size_t size, int rank,
                                const size_t *lengths, size_t most) {
    size_t stride = size, side = (size_t)banrye.side;
    int is_wide = rank > 1 && lengths[1] > side && lengths[1] > BANRYE_SHORT_ROW;
    if (rank == 0) {
        write(place, size);
        return;
    }
    for (int i = 1; i < rank; i++) stride *= lengths[i];
    if (is_wide) most = side;
    banrye_char('[');
    for (size_t i = 0; i < lengths[0] && i < most && banrye.length < BANRYE_TEXT; i++)
        banrye_array(place + i * stride, write, size, rank - 1, lengths + 1,
                     is_wide ? side : (size_t)BANRYE_MAX_ITEMS);
    banrye_char(']');
}

static inline void banrye_dump(int variable, const void *place, banrye_writer write, size_t size,
                              int is_global, int rank, size_t first, size_t second, size_t third) {
    const struct banrye_variable entry = {variable, is_global, rank, (const char *)place,
                                         write,    size,      {first, second, third}};
    int slot = 0;
    while (slot < banrye.pending_count && banrye.pending[slot].number != variable) slot++;
    if (slot == BANRYE_PENDING) return;
    banrye.pending[slot] = entry;
    banrye.pending_count += slot == banrye.pending_count;
}

/* A hot site leaves its dumps to a later one. Only a global can wait, since a local may be gone. */
static inline void banrye_write_pending(int is_hot) {
    int waiting = 0;
    for (int slot = 0; slot < banrye.pending_count; slot++) {
        const struct banrye_variable *pending = &banrye.pending[slot];
        if (!is_hot) {
            banrye_number(pending->number);
            banrye_array(pending->place, pending->write, pending->size, pending->rank, pending->lengths,
                         BANRYE_MAX_ITEMS);
            banrye_end_line();
        } else if (pending->is_global) {
            banrye.pending[waiting++] = *pending;
        }
    }
    banrye.pending_count = waiting;
}

static inline void banrye_at(int site, int prints) {
    banrye_start();
    banrye_write_pending(banrye.visits[site % BANRYE_SITES]++ >= banrye.max_visits);
    banrye_char('@');
    banrye_number(site);
    banrye_end_line();
    banrye.budget -= BANRYE_SITE_COST;
    if (banrye.budget < 0) {
        fputs("!\n", banrye.file);
        fflush(banrye.file);
        __builtin_abort();
    }
    banrye.flushes |= prints;
    if (banrye.flushes) fflush(banrye.file);
}

/* `element` is the variable itself, or the first element of an array. */
#define BANRYE_DUMP(variable, element, ...) \
    banrye_dump(variable, &(element), BANRYE_WRITER(element), sizeof(element), __VA_ARGS__)

#ifdef __cplusplus
#include "banrye_watch.hpp"
#else
static inline void banrye_integer(const void *place, size_t size) {
    banrye_number(size == 1   ? *(const signed char *)place
                  : size == 2 ? *(const short *)place
                  : size == 4 ? *(const int *)place
                              : *(const long long *)place);
}

static inline void banrye_nothing(const void *place, size_t size) {
    (void)place, (void)size;
    banrye_char('_');
}

/* GCC and Clang number the classes of types alike: 1 to 4 are integers, and 12 is a struct. */
#define BANRYE_WRITER(element)                                  \
    (__builtin_classify_type(element) <= 4    ? banrye_integer  \
     : __builtin_classify_type(element) == 12 ? banrye_struct   \
                                              : banrye_nothing)
#endif
