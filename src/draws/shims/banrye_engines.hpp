// Takes the place of the engines and the uniform distributions of <random>.
#pragma once
#include <random>
#include <type_traits>

#include "banrye_draws.h"

namespace std {

template <class Real> struct banrye_engine {
    using result_type = typename Real::result_type;

    banrye_engine() {}
    template <class Seed> explicit banrye_engine(const Seed &value) { seed(value); }

    static constexpr result_type min() { return Real::min(); }
    static constexpr result_type max() { return Real::max(); }
    result_type operator()() { return min() + static_cast<result_type>(banrye_up_to(max() - min())); }
    void discard(unsigned long long) {}
    void seed() {}
    template <class Seed> void seed(const Seed &value) { note(value, is_arithmetic<Seed>()); }

  private:
    template <class Seed> void note(Seed value, true_type) { banrye_seed(uint64_t(value)); }
    template <class Seed> void note(const Seed &, false_type) {}
};

template <class Iterator, class Real> void shuffle(Iterator first, Iterator last, banrye_engine<Real> &) {
    banrye_shuffle(first, last);
}

template <class Iterator, class Real> void shuffle(Iterator first, Iterator last, banrye_engine<Real> &&) {
    banrye_shuffle(first, last);
}

template <class T = int> struct banrye_integers : uniform_int_distribution<T> {
    using Real = uniform_int_distribution<T>;

    banrye_integers() {}
    explicit banrye_integers(T low, T high = numeric_limits<T>::max()) : Real(low, high) {}

    template <class Engine> T operator()(Engine &engine) { return (*this)(engine, this->param()); }
    template <class Engine> T operator()(Engine &, const typename Real::param_type &range) {
        uint64_t low = uint64_t(range.a()), width = uint64_t(range.b()) - low;
        if (range.a() > range.b()) _Exit(3);
        bool fits = width < INT64_MAX && (is_signed<T>::value || low + width <= INT64_MAX);
        return fits ? T(banrye_between(int64_t(low), int64_t(low + width))) : T(low + banrye_up_to(width));
    }
};

template <class T = double> struct banrye_reals : uniform_real_distribution<T> {
    banrye_reals() {}
    explicit banrye_reals(T low, T high = 1) : uniform_real_distribution<T>(low, high) {}

    template <class Engine> T operator()(Engine &) {
        T number = T(this->a() + (this->b() - this->a()) * banrye_fraction());
        return number < this->b() ? number : this->a();
    }
};

using banrye_mt19937 = banrye_engine<mt19937>;
using banrye_mt19937_64 = banrye_engine<mt19937_64>;
using banrye_minstd_rand = banrye_engine<minstd_rand>;
using banrye_default_engine = banrye_engine<default_random_engine>;
using banrye_device = banrye_engine<random_device>;

} // namespace std

#define mt19937 banrye_mt19937
#define mt19937_64 banrye_mt19937_64
#define minstd_rand banrye_minstd_rand
#define default_random_engine banrye_default_engine
#define random_device banrye_device
#define uniform_int_distribution banrye_integers
#define uniform_real_distribution banrye_reals
