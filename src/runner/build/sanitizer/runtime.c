/* Stands in for the library of the undefined-behaviour sanitizer, which MinGW and Homebrew's GCC
 * lack. The compiler's checks call these functions, which report in that library's words.
 *
 * As in the usual build with sanitizers, only a signed overflow lets the program go on. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

/* The compiler describes each check in a record that starts like this. */
struct type {
    uint16_t kind;
    /* The logarithm of its width, and below that a bit for its sign. */
    uint16_t info;
    char name[];
};
struct check {
    const char *file;
    uint32_t line, column;
    const struct type *first, *second;
};

#define REPORTED UINT32_MAX

int banrye_print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    return fflush(stderr);
}

#define REPORT(check, format, ...)                                                                \
    banrye_print_error("%s:%u: runtime error: " format "\n", (check)->file, (check)->line, __VA_ARGS__)
#define STOP(check, ...) (REPORT(check, __VA_ARGS__), _exit(1))

static unsigned width(const struct type *type) { return 1u << (type->info >> 1); }

struct number {
    char text[24];
};

/* A value that is wider than a pointer comes by its address. Not every printf has 64 bits. */
static struct number formatted(const struct type *type, uintptr_t value) {
    struct number number = {"a 128-bit value"};
    unsigned bits = width(type);
    uint64_t magnitude, place = 1;
    char *end = number.text;
    if (bits > 64) return number;
    magnitude = (bits > 8 * sizeof value ? *(uint64_t *)value : value) << (64 - bits) >> (64 - bits);
    if ((type->info & 1) && magnitude >> (bits - 1)) {
        *end++ = '-';
        magnitude = -magnitude << (64 - bits) >> (64 - bits);
    }
    while (magnitude / place >= 10) place *= 10;
    for (; place > 0; place /= 10) *end++ = (char)('0' + magnitude / place % 10);
    *end = '\0';
    return number;
}

static void overflow(struct check *check, uintptr_t left, char sign, uintptr_t right) {
    struct number a, b;
    if (check->column == REPORTED) return;
    check->column = REPORTED;
    a = formatted(check->first, left);
    b = formatted(check->first, right);
    REPORT(check, "signed integer overflow: %s %c %s cannot be represented in type %s", a.text, sign,
           b.text, check->first->name);
}

void __ubsan_handle_add_overflow(void *check, void *left, void *right) {
    overflow(check, (uintptr_t)left, '+', (uintptr_t)right);
}

void __ubsan_handle_sub_overflow(void *check, void *left, void *right) {
    overflow(check, (uintptr_t)left, '-', (uintptr_t)right);
}

void __ubsan_handle_mul_overflow(void *check, void *left, void *right) {
    overflow(check, (uintptr_t)left, '*', (uintptr_t)right);
}

void __ubsan_handle_negate_overflow(void *record, void *value) {
    struct check *check = record;
    struct number number = formatted(check->first, (uintptr_t)value);
    if (check->column == REPORTED) return;
    check->column = REPORTED;
    REPORT(check, "negation of %s cannot be represented in type %s", number.text, check->first->name);
}

void __ubsan_handle_divrem_overflow(void *record, void *left, void *right) {
    struct check *check = record;
    struct number divisor = formatted(check->first, (uintptr_t)right);
    if (divisor.text[0] != '-') STOP(check, "%s", "division by zero");
    overflow(check, (uintptr_t)left, '/', (uintptr_t)right);
}

void __ubsan_handle_out_of_bounds(void *record, void *index) {
    struct check *check = record;
    struct number number = formatted(check->second, (uintptr_t)index);
    STOP(check, "index %s out of bounds for type %s", number.text, check->first->name);
}

void __ubsan_handle_shift_out_of_bounds(void *record, void *left, void *right) {
    struct check *check = record;
    struct number a = formatted(check->first, (uintptr_t)left), b = formatted(check->second, (uintptr_t)right);
    STOP(check, "shift of %s by %s places is undefined in type %s", a.text, b.text, check->first->name);
}

void __ubsan_handle_vla_bound_not_positive(void *record, void *bound) {
    struct check *check = record;
    struct number number = formatted(check->first, (uintptr_t)bound);
    STOP(check, "variable length array bound evaluates to non-positive value %s", number.text);
}

void __ubsan_handle_missing_return(void *check) {
    STOP((struct check *)check, "%s",
         "execution reached the end of a value-returning function without returning a value");
}

void __ubsan_handle_type_mismatch_v1(void *record, void *pointer) {
    struct check *check = record;
    (void)pointer;
    STOP(check, "use of a null pointer of type %s", check->first->name);
}

/* Its name before GCC 8. */
void __ubsan_handle_type_mismatch(void *record, void *pointer) {
    __ubsan_handle_type_mismatch_v1(record, pointer);
}
