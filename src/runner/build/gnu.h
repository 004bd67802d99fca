// Gives libc++, as on macOS, the parts of GCC's library that contest programs count on.
#if defined __cplusplus && __has_include(<__config>) && !defined BANRYE_GNU
#define BANRYE_GNU
#define _LIBCPP_ENABLE_CXX17_REMOVED_BINDERS
#define _LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
#define _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION
// These use the names below in their own way, so they come before the macros.
#include <algorithm>
#include <numeric>

namespace std {
template <class T> constexpr T __banrye_gcd(T a, T b) {
    return b == 0 ? a : __banrye_gcd<T>(b, a % b);
}
template <class T> constexpr T __banrye_lg(T n) {
    return n > 1 ? 1 + __banrye_lg<T>(n >> 1) : 0;
}
}
#define __gcd __banrye_gcd
#define __lg __banrye_lg
#endif
