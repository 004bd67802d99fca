// Takes the place of the engines and the uniform distributions of <random>.
#pragma once
#include <random>
#include <type_traits>

#include "banrye_draws.h"

namespace std {

template <class Real> struct banrye_engine : Real {
    using result_type = typename Real::result_type;
    using Real::Real;

    banrye_dividend<result_type> operator()(banrye_hint) {
        BANRYE_ADVANCE(static_cast<Real &>(*this));
        return {Real::min(), Real::max()};
    }
    result_type operator()() { return (*this)(banrye_hint()); }
};

struct banrye_device {
    using result_type = random_device::result_type;

    banrye_device() {}
    explicit banrye_device(const string &) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type(); }
    banrye_dividend<result_type> operator()(banrye_hint) { return {min(), max()}; }

    // Its numbers are mostly seeds, which equal draws should not make equal.
    result_type operator()() {
        static result_type calls;
        return result_type(banrye_up_to(max())) + 0x9e3779b9u * calls++;
    }
};

// Comes before a draw that is made in an engine's place, which is done only for ours.
template <class Engine> bool banrye_advance(Engine &) { return false; }
template <class Real> bool banrye_advance(banrye_engine<Real> &engine) {
    BANRYE_ADVANCE(static_cast<Real &>(engine));
    return true;
}
inline bool banrye_advance(banrye_device &) { return true; }

template <class Iterator, class Real> void shuffle(Iterator first, Iterator last, banrye_engine<Real> &engine) {
    banrye_advance(engine);
    banrye_shuffle(first, last);
}

template <class Iterator, class Real> void shuffle(Iterator first, Iterator last, banrye_engine<Real> &&engine) {
    shuffle(first, last, engine);
}

template <class Iterator> void shuffle(Iterator first, Iterator last, banrye_device &) {
    banrye_shuffle(first, last);
}

template <class T = int> struct banrye_integers : uniform_int_distribution<T> {
    using Real = uniform_int_distribution<T>;

    banrye_integers() {}
    explicit banrye_integers(T low, T high = numeric_limits<T>::max()) : Real(low, high) {}

    template <class Engine> T operator()(Engine &engine) { return (*this)(engine, this->param()); }
    template <class Engine> T operator()(Engine &engine, const typename Real::param_type &range) {
        if (!banrye_advance(engine)) return Real::operator()(engine, range);
        uint64_t low = uint64_t(range.a()), width = uint64_t(range.b()) - low;
        if (range.a() > range.b()) _Exit(3);
        bool fits = width < INT64_MAX && (is_signed<T>::value || low + width <= INT64_MAX);
        return fits ? T(banrye_between(int64_t(low), int64_t(low + width))) : T(low + banrye_up_to(width));
    }
};

template <class T = double> struct banrye_reals : uniform_real_distribution<T> {
    banrye_reals() {}
    explicit banrye_reals(T low, T high = 1) : uniform_real_distribution<T>(low, high) {}

    template <class Engine> T operator()(Engine &engine) {
        if (!banrye_advance(engine)) return uniform_real_distribution<T>::operator()(engine);
        T number = T(this->a() + (this->b() - this->a()) * banrye_fraction());
        return number < this->b() ? number : this->a();
    }
};

using banrye_mt19937 = banrye_engine<mt19937>;
using banrye_mt19937_64 = banrye_engine<mt19937_64>;
using banrye_minstd_rand = banrye_engine<minstd_rand>;
using banrye_minstd_rand0 = banrye_engine<minstd_rand0>;
using banrye_ranlux24 = banrye_engine<ranlux24>;
using banrye_ranlux48 = banrye_engine<ranlux48>;
using banrye_knuth_b = banrye_engine<knuth_b>;
using banrye_default_engine = banrye_engine<default_random_engine>;

} // namespace std

#define mt19937 banrye_mt19937
#define mt19937_64 banrye_mt19937_64
#define minstd_rand banrye_minstd_rand
#define minstd_rand0 banrye_minstd_rand0
#define ranlux24 banrye_ranlux24
#define ranlux48 banrye_ranlux48
#define knuth_b banrye_knuth_b
#define default_random_engine banrye_default_engine
#define random_device banrye_device
#define uniform_int_distribution banrye_integers
#define uniform_real_distribution banrye_reals
