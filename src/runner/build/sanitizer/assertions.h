// Has the C++ library check its indices and say so on standard error, whichever library it is.
#if defined __cplusplus && defined __has_include
#if __has_include(<__config>)
// libc++, as on macOS. Version 18 brought this switch, and later ones refuse the one before it.
#ifndef _LIBCPP_HARDENING_MODE
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST
#endif
#if __has_include(<__assert>)
#if !__has_include(<__assertion_handler>) && !defined _LIBCPP_ENABLE_ASSERTIONS
#define _LIBCPP_ENABLE_ASSERTIONS 1
#endif
#include <__assert>
#endif
// Its own would trap with no message. Before version 15, defining this is all that it takes.
#undef _LIBCPP_ASSERT
#define _LIBCPP_ASSERT(holds, message) ((holds) ? (void)0 : ::banrye_assertion_failed(message))
#include <stdio.h>
inline void banrye_assertion_failed(const char *message) {
    fprintf(stderr, "Assertion failed: (%s)\n", message);
    __builtin_abort();
}
#elif defined BANRYE_OWN_RUNTIME && __GNUC__ < 12
// An older libstdc++ would say it on standard output, in a buffer that is never flushed.
extern "C" int banrye_print_error(const char *format, ...);
#define __builtin_printf banrye_print_error
#endif
#endif
