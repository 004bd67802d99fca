/* Writes down where a watched copy goes, and what its variables hold. See recording.rs.
 *
 * It includes only <stdio.h>, since other headers take names that solutions use. */
#pragma once
#include <stdio.h>

enum { BANRYE_LONGEST = 150, BANRYE_FIELDS = 8, BANRYE_SITE_COST = 40 };
enum { BANRYE_TEXT = 1 << 14, BANRYE_SITES = 1 << 13, BANRYE_DUE = 128 };

/* A row that is no longer than this may be a piece, and is never cut. */
enum { BANRYE_NARROW = 16 };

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
    int has_started, side, room, busy, is_careful, tweak, length, due_count, visits[BANRYE_SITES];
    struct banrye_variable due[BANRYE_DUE];
    char text[BANRYE_TEXT + 32];
} banrye;

static inline int banrye_tweak(void) {
    if (!banrye.has_started) {
        FILE *settings = fopen("banrye.watch", "r");
        int count = fscanf(settings, "%d %d %d %d %d", &banrye.side, &banrye.room, &banrye.busy,
                           &banrye.is_careful, &banrye.tweak);
        if (count != 5) __builtin_abort();
        fclose(settings);
        if (banrye.tweak < 0) banrye.file = fopen("banrye.recording", "wb");
        banrye.has_started = 1;
    }
    return banrye.tweak;
}

static inline void banrye_sign(char sign) {
    if (banrye.length < BANRYE_TEXT) banrye.text[banrye.length++] = sign;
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
    banrye.room -= (int)fwrite(banrye.text, 1, (size_t)banrye.length, banrye.file);
    banrye.length = 0;
}

/* A struct is taken for a row of ints, which is what a piece nearly always is. */
static inline void banrye_struct(const void *place, size_t size) {
    banrye_sign('[');
    for (size_t i = 0; i < size / sizeof(int) && i < BANRYE_FIELDS; i++) {
        int field;
        __builtin_memcpy(&field, (const char *)place + i * sizeof field, sizeof field);
        banrye_number(field);
    }
    banrye_sign(']');
}

static inline void banrye_array(const char *place, banrye_writer write, size_t size, int rank,
                                const size_t *lengths, size_t most) {
    size_t stride = size, side = (size_t)banrye.side;
    int is_wide = rank > 1 && lengths[1] > side && lengths[1] > BANRYE_NARROW;
    if (rank == 0) {
        write(place, size);
        return;
    }
    for (int i = 1; i < rank; i++) stride *= lengths[i];
    if (is_wide) most = side;
    banrye_sign('[');
    for (size_t i = 0; i < lengths[0] && i < most && banrye.length < BANRYE_TEXT; i++)
        banrye_array(place + i * stride, write, size, rank - 1, lengths + 1,
                     is_wide ? side : (size_t)BANRYE_LONGEST);
    banrye_sign(']');
}

static inline void banrye_see(int variable, const void *place, banrye_writer write, size_t size,
                              int is_global, int rank, size_t first, size_t second, size_t third) {
    const struct banrye_variable seen = {variable, is_global, rank, (const char *)place,
                                         write,    size,      {first, second, third}};
    int slot = 0;
    while (slot < banrye.due_count && banrye.due[slot].number != variable) slot++;
    if (slot == BANRYE_DUE) return;
    banrye.due[slot] = seen;
    banrye.due_count += slot == banrye.due_count;
}

/* Only a global can wait for a calmer site, since a local may be gone by then. */
static inline void banrye_settle(int is_busy) {
    int waiting = 0;
    for (int slot = 0; slot < banrye.due_count; slot++) {
        const struct banrye_variable *due = &banrye.due[slot];
        if (!is_busy) {
            banrye_number(due->number);
            banrye_array(due->place, due->write, due->size, due->rank, due->lengths, BANRYE_LONGEST);
            banrye_end_line();
        } else if (due->is_global) {
            banrye.due[waiting++] = *due;
        }
    }
    banrye.due_count = waiting;
}

static inline void banrye_at(int site, int prints) {
    if (banrye_tweak() >= 0) {
        banrye.due_count = 0;
        if (--banrye.room < 0) __builtin_abort();
        return;
    }
    banrye_settle(banrye.visits[site % BANRYE_SITES]++ >= banrye.busy);
    banrye_sign('@');
    banrye_number(site);
    banrye_end_line();
    banrye.room -= BANRYE_SITE_COST;
    if (banrye.room < 0) {
        fputs("!\n", banrye.file);
        fflush(banrye.file);
        __builtin_abort();
    }
    banrye.is_careful |= prints;
    if (banrye.is_careful) fflush(banrye.file);
}

/* `element` is the variable itself, or the first element of an array. */
#define BANRYE_SEE(variable, element, ...) \
    banrye_see(variable, &(element), BANRYE_WRITER(element), sizeof(element), __VA_ARGS__)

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
    banrye_sign('_');
}

/* GCC and Clang number the classes of types alike: 1 to 4 are integers, and 12 is a struct. */
#define BANRYE_WRITER(element)                                  \
    (__builtin_classify_type(element) <= 4    ? banrye_integer  \
     : __builtin_classify_type(element) == 12 ? banrye_struct   \
                                              : banrye_nothing)
#endif
