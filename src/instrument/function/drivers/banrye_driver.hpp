// What the driver of a function in C++ reads and writes with. See ../mod.rs.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace banrye {
// A result with more nodes has a cycle.
const size_t MOST_NODES = 1000000;
static std::string input, answer;
static char *next;
// Whether an argument has named a node by its value.
static bool names_nodes;

inline void start() {
    char chunk[4096];
    while (size_t length = fread(chunk, 1, sizeof chunk, stdin)) input.append(chunk, length);
    next = &input[0];
}

// A `cout` that is not in step with `stdout` prints its debug output later still.
inline void finish() { printf("\036%s\n", answer.c_str()), fflush(stdout); }

inline bool take(char wanted) {
    next += strspn(next, " \t\r\n,");
    return *next == wanted && ++next;
}

inline bool take_null() { return take('n') && (next += 3); }

inline void read(std::string &text) {
    for (take('"'); *next != '"'; next++) {
        if (*next != '\\') {
            text += *next;
        } else if (*++next != 'u') {
            const char *names = "bfnrt", *name = strchr(names, *next);
            text += name ? "\b\f\n\r\t"[name - names] : *next;
        } else {
            unsigned long point = strtoul(std::string(next + 1, 4).c_str(), nullptr, 16);
            next += 4;
            if (point >= 0x800) text += char(0xE0 | point >> 12);
            if (point >= 0x80) text += char(point >= 0x800 ? 0x80 | (point >> 6 & 63) : 0xC0 | point >> 6);
            text += char(point >= 0x80 ? 0x80 | (point & 63) : point);
        }
    }
    next++;
}

inline void read(char &value) {
    std::string text;
    read(text), value = text[0];
}

inline void read(bool &value) {
    value = take('t');
    next += value ? 3 : 5;
}

template <class T> typename std::enable_if<std::is_arithmetic<T>::value>::type read(T &value) {
    take('+');
    value = std::is_integral<T>::value ? T(strtoull(next, &next, 10)) : T(strtod(next, &next));
}

template <class T> auto links(T *node) -> decltype(node->next, std::vector<T **>()) { return {&node->next}; }
template <class T> auto links(T *node) -> decltype(node->left, std::vector<T **>()) { return {&node->left, &node->right}; }

template <class T> void read(T *&root) {
    static std::vector<T **> places;
    if (!take('[')) {
        long value = strtol(next, &next, 10);
        for (T **place : places) root = *place && (*place)->val == value ? *place : root;
        return void(names_nodes = true);
    }
    places.assign(1, &root);
    for (size_t at = 0; !take(']'); at++) {
        if (take_null()) continue;
        decltype(root->val) value;
        read(value);
        if (at >= places.size()) continue;
        for (T **link : links(*places[at] = new T(value))) places.push_back(link);
    }
}

template <class T> void read(std::vector<T> &items) {
    for (take('['); !take(']');) {
        T item = T();
        read(item), items.push_back(item);
    }
    // The sanitizers see an overrun only beyond what is allocated.
    items.shrink_to_fit();
}

inline void write(const std::string &text) {
    answer += '"';
    for (char c : text) {
        char escape[8];
        bool is_plain = (unsigned char)c >= ' ' && c != '"' && c != '\\';
        if (is_plain) answer += c;
        else snprintf(escape, sizeof escape, c < ' ' ? "\\u%04x" : "\\%c", c), answer += escape;
    }
    answer += '"';
}

inline void write(char value) { write(std::string(1, value)); }
inline void write(const char *text) { write(std::string(text)); }
inline void write(bool value) { answer += value ? "true" : "false"; }

template <class T> typename std::enable_if<std::is_arithmetic<T>::value>::type write(T value) {
    char digits[32];
    if (std::is_integral<T>::value) return void(answer += std::to_string(value));
    snprintf(digits, sizeof digits, "%.15g", double(value));
    // Only a decimal is compared with a tolerance.
    answer.append(digits).append(strpbrk(digits, ".en") ? "" : ".0");
}

template <class T> auto write(T *root) -> decltype(root->val, void()) {
    if (names_nodes) return root ? write(root->val) : void(answer += "null");
    std::vector<T *> nodes{root};
    for (size_t at = 0; at < nodes.size(); at++) {
        if (at > 2 * MOST_NODES) fputs("Error: the nodes of the result form a cycle\n", stderr), exit(1);
        if (nodes[at]) for (T **link : links(nodes[at])) nodes.push_back(*link);
    }
    while (!nodes.empty() && !nodes.back()) nodes.pop_back();
    answer += '[';
    for (size_t at = 0; at < nodes.size(); at++) {
        answer += at ? "," : "";
        if (nodes[at]) write(nodes[at]->val);
        else answer += "null";
    }
    answer += ']';
}

template <class T> void write(const std::vector<T> &items) {
    answer += '[';
    for (size_t at = 0; at < items.size(); at++) answer += at ? "," : "", write(T(items[at]));
    answer += ']';
}
}  // namespace banrye
