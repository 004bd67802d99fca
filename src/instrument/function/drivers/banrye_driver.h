/* What the driver of a function in C reads and writes with. See ../mod.rs. A type is a code, such
 * as "[i" for an array of integers, and the size of its innermost values. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A result with more nodes has a cycle. */
enum { BANRYE_MOST_NODES = 1000000 };

typedef struct BanryeValue {
    long long integer;
    double real;
    char *text;
    int is_number, length;
    struct BanryeValue *items;
} BanryeValue;

/* A node of a list has one link, and a node of a tree both. */
typedef struct __attribute__((may_alias)) BanryeNode {
    int val;
    struct BanryeNode *links[2];
} BanryeNode;

static char *banrye_next, *banrye_answer;
static size_t banrye_answer_length, banrye_answer_room;
static int banrye_length, *banrye_columns;
/* The links of the last tree, and whether an argument has named one of its nodes by its value. */
static BanryeNode ***banrye_places;
static int banrye_place_count, banrye_names_nodes;

#ifdef BANRYE_OPEN_ENDED
/* Programmers reads as many items of a returned array as the right answer has. Here all that were
 * allocated are written, so they must not hold garbage that differs from run to run. */
static struct BanryeBlock { char *start; size_t size; } *banrye_blocks;
static size_t banrye_block_count;

static void *banrye_note(void *start, size_t size) {
    size_t count = banrye_block_count++;
    if ((count & (count + 1)) == 0) banrye_blocks = realloc(banrye_blocks, 2 * (count + 1) * sizeof *banrye_blocks);
    banrye_blocks[count].start = start, banrye_blocks[count].size = size;
    return start;
}

/* The bytes from there to the end of its block, or -1 if it lies in none. */
static long banrye_room(const char *place) {
    for (size_t at = banrye_block_count; at-- > 0;) {
        struct BanryeBlock it = banrye_blocks[at];
        if (place == it.start || (place > it.start && place < it.start + it.size)) return it.start + it.size - place;
    }
    return -1;
}

static void *banrye_calloc(size_t count, size_t size) { return banrye_note(calloc(count, size), count * size); }
static void *banrye_malloc(size_t size) { return banrye_calloc(1, size); }

static void *banrye_realloc(void *old, size_t size) {
    long kept = old ? banrye_room(old) : 0;
    char *start = realloc(old, size);
    if (start && kept >= 0 && (size_t)kept < size) memset(start + kept, 0, size - kept);
    return banrye_note(start, size);
}
#define calloc banrye_calloc
#define malloc banrye_malloc
#define realloc banrye_realloc
#endif

static void banrye_start(void) {
    size_t length = 0, room = 0, got = 1;
    for (; got > 0; length += got) {
        if (length + 1 >= room) banrye_next = realloc(banrye_next, room = 2 * room + 4096);
        got = fread(banrye_next + length, 1, room - length - 1, stdin);
    }
    banrye_next[length] = 0;
}

static int banrye_take(char wanted) {
    banrye_next += strspn(banrye_next, " \t\r\n,");
    return *banrye_next == wanted && ++banrye_next;
}

/* It is unescaped in place, which never makes it longer. */
static char *banrye_read_text(void) {
    char *start = banrye_next, *end = start;
    for (; *banrye_next != '"'; banrye_next++) {
        const char *names = "bfnrt", *name = strchr(names, banrye_next[1]);
        if (*banrye_next != '\\') {
            *end++ = *banrye_next;
        } else if (*++banrye_next != 'u') {
            *end++ = name ? "\b\f\n\r\t"[name - names] : *banrye_next;
        } else {
            unsigned point = 0;
            sscanf(banrye_next + 1, "%4x", &point);
            banrye_next += 4;
            if (point >= 0x800) *end++ = (char)(0xE0 | point >> 12);
            if (point >= 0x80) *end++ = (char)(point >= 0x800 ? 0x80 | (point >> 6 & 63) : 0xC0 | point >> 6);
            *end++ = (char)(point >= 0x80 ? 0x80 | (point & 63) : point);
        }
    }
    banrye_next++;
    return memcpy(calloc((size_t)(end - start) + 1, 1), start, (size_t)(end - start));
}

static BanryeValue banrye_read(void) {
    BanryeValue value = {0};
    if (banrye_take('"')) {
        value.text = banrye_read_text();
    } else if (banrye_take('[')) {
        for (int room = 0; !banrye_take(']'); value.length++) {
            if (value.length == room) value.items = realloc(value.items, (room = 2 * room + 2) * sizeof value);
            value.items[value.length] = banrye_read();
        }
    } else {
        value.is_number = *banrye_next != 'n';
        value.integer = *banrye_next == 't' ? 1 : (long long)strtoull(banrye_next, NULL, 10);
        value.real = strtod(banrye_next, NULL);
        banrye_next += strcspn(banrye_next, " \t\r\n,]");
    }
    return value;
}

static int *banrye_lengths(BanryeValue rows) {
    int *lengths = calloc((size_t)rows.length + 1, sizeof *lengths);
    for (int at = 0; at < rows.length; at++) lengths[at] = rows.items[at].length;
    return lengths;
}

static size_t banrye_size(const char *code, size_t size) { return strchr("[slt", *code) ? sizeof(void *) : size; }

static void banrye_store(void *place, BanryeValue value, const char *code, size_t size) {
    void *pointer = value.text;
    if (*code == '[') {
        size_t step = banrye_size(code + 1, size);
        char *items = pointer = malloc((size_t)value.length * step);
        for (int at = 0; at < value.length; at++) banrye_store(items + at * step, value.items[at], code + 1, size);
    } else if (*code == 't' && value.is_number) {
        banrye_names_nodes = 1;
        for (int at = 0; at < banrye_place_count; at++) {
            if (*banrye_places[at] && (*banrye_places[at])->val == value.integer) pointer = *banrye_places[at];
        }
    } else if (*code == 'l' || *code == 't') {
        BanryeNode ***places = banrye_places = malloc((2 * (size_t)value.length + 1) * sizeof *places);
        int count = 1;
        places[0] = calloc(1, sizeof **places);
        for (int at = 0; at < value.length && at < count; at++) {
            if (!value.items[at].is_number) continue;
            BanryeNode *node = *places[at] = calloc(1, sizeof *node);
            node->val = (int)value.items[at].integer;
            places[count++] = &node->links[0];
            if (*code == 't') places[count++] = &node->links[1];
        }
        pointer = *places[0], banrye_place_count = count;
    }
    float narrow = (float)value.real;
    void *real = size == sizeof narrow ? (void *)&narrow : (void *)&value.real;
    void *scalar = *code == 'f' ? real : *code == 'c' ? (void *)value.text : (void *)&value.integer;
    memcpy(place, strchr("[slt", *code) ? (void *)&pointer : scalar, banrye_size(code, size));
}

/* The answer is held back, since a later call may print. No piece is longer than a number. */
static void banrye_print(const char *format, ...) {
    va_list values;
    if (banrye_answer_length + 64 > banrye_answer_room) banrye_answer = realloc(banrye_answer, banrye_answer_room = 2 * banrye_answer_room + 64);
    va_start(values, format);
    banrye_answer_length += (size_t)vsprintf(banrye_answer + banrye_answer_length, format, values);
    va_end(values);
}

static void banrye_write_text(const char *text, size_t length) {
    banrye_print("\"");
    for (; length > 0; length--, text++) {
        banrye_print((unsigned char)*text < ' ' ? "\\u%04x" : *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    banrye_print("\"");
}

/* An old C library of Windows has no format for a long long. */
static void banrye_write_integer(long long number) {
    if (number / 10 != 0) banrye_write_integer(number / 10);
    else if (number < 0) banrye_print("-");
    banrye_print("%d", abs((int)(number % 10)));
}

static void banrye_write_nodes(BanryeNode *root, int links) {
    size_t count = 1, room = 4;
    BanryeNode **nodes = malloc(room * sizeof *nodes);
    nodes[0] = root;
    for (size_t at = 0; at < count; at++) {
        if (at > 2 * BANRYE_MOST_NODES) fputs("Error: the nodes of the result form a cycle\n", stderr), exit(1);
        if (count + 2 > room) nodes = realloc(nodes, (room *= 2) * sizeof *nodes);
        for (int link = 0; nodes[at] && link < links; link++) nodes[count++] = nodes[at]->links[link];
    }
    while (count > 0 && !nodes[count - 1]) count--;
    banrye_print("[");
    for (size_t at = 0; at < count; at++) banrye_print(nodes[at] ? "%s%d" : "%snull", at ? "," : "", nodes[at] ? nodes[at]->val : 0);
    banrye_print("]");
}

static void banrye_write(const void *place, const char *code, size_t size, int length, const int *columns) {
    union { char *pointer; signed char byte; short half; int word; long long wide; float narrow; double real; } it = {0};
    memcpy(&it, place, banrye_size(code, size));
    if (*code == '[') {
#ifdef BANRYE_OPEN_ENDED
        long room = it.pointer ? banrye_room(it.pointer) : 0;
        if (room < 0) fputs("\036", stderr), exit(1);
        length = (int)(room / banrye_size(code + 1, size));
#endif
        banrye_print("[");
        for (int at = 0; at < length; at++) {
            if (at) banrye_print(",");
            banrye_write(it.pointer + at * banrye_size(code + 1, size), code + 1, size, columns ? columns[at] : 0, NULL);
        }
#ifdef BANRYE_OPEN_ENDED
        banrye_print("%s\"\342\200\246\"", length ? "," : "");
#endif
        banrye_print("]");
    } else if (*code == 't' && banrye_names_nodes) {
        banrye_print(it.pointer ? "%d" : "null", it.pointer ? ((BanryeNode *)it.pointer)->val : 0);
    } else if (*code == 'l' || *code == 't') {
        banrye_write_nodes((BanryeNode *)it.pointer, *code == 'l' ? 1 : 2);
    } else if (*code == 's' && !it.pointer) {
        banrye_print("null");
    } else if (*code == 's' || *code == 'c') {
        banrye_write_text(*code == 's' ? it.pointer : place, *code == 's' ? strlen(it.pointer) : 1);
    } else if (*code == 'b') {
        banrye_print(it.byte ? "true" : "false");
    } else if (*code == 'f') {
        char digits[32];
        sprintf(digits, "%.15g", size == sizeof it.narrow ? it.narrow : it.real);
        /* Only a decimal is compared with a tolerance. */
        banrye_print("%s%s", digits, strpbrk(digits, ".en") ? "" : ".0");
    } else {
        banrye_write_integer(size == 1 ? it.byte : size == 2 ? it.half : size == 4 ? it.word : it.wide);
    }
}

static void banrye_finish(void) { printf("\036%s\n", banrye_answer); }
