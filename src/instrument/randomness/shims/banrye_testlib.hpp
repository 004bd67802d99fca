// Makes the user's own testlib.h, which is included after this, draw from us.
//
// All of `rnd` rests on one private method, `nextBits(int bits)`. The macro below renames its
// definition, and turns each call into a draw, beside which the real method is called. Where the
// caller is `next(n)`, the `n` in scope gives the range; elsewhere `n` is a member that the macro
// declares.
#pragma once
#define BANRYE_TESTLIB
#include "banrye_draws.h"

// Bits from which `next(n)` makes our draw: it scales them for a power of two, and else takes `% n`.
BANRYE_FUNCTION long long banrye_31_bits(long long n) {
    long long number = banrye_between(0, n - 1);
    return (n & (n - 1)) == 0 ? number * ((1LL << 31) / n) : number;
}

// `next()` asks for the upper 26 bits of a fraction, and then for the lower 27.
BANRYE_FUNCTION long long banrye_fraction_bits(bool is_upper) {
    static long long bits;
    if (is_upper) bits = static_cast<long long>(banrye_fraction() * double(1LL << 53));
    return is_upper ? bits >> 27 : bits & ((1 << 27) - 1);
}

#define nextBits(count) BANRYE_BITS_##count)
#define BANRYE_BITS_int banrye_unused(); enum { n = 1 }; long long banrye_replaced(int
#define BANRYE_AFTER_REAL(draw) (banrye_check_fresh(banrye_replaced(48)), draw)
#define BANRYE_BITS_31 (BANRYE_AFTER_REAL(banrye_31_bits(n))
#define BANRYE_BITS_63 (BANRYE_AFTER_REAL(banrye_between(0, n - 1))
#define BANRYE_BITS_26 (BANRYE_AFTER_REAL(banrye_fraction_bits(true))
#define BANRYE_BITS_27 banrye_fraction_bits(false
// Only the replaced method itself makes these calls.
#define BANRYE_BITS_32 (0
#define BANRYE_BITS_lowerBitCount (lowerBitCount
