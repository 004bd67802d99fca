// How a value of any C++ type is logged.
#pragma once
#include "banrye_watch.h"

namespace banrye_types {

// Of the overloads that fit a type, the one with the highest rank is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <class T> void put(const T &value, int most = BANRYE_MAX_ITEMS);

template <class T> auto length(const T &items, Rank<1>) -> decltype(items.begin(), int(items.size())) {
    return int(items.size());
}
template <class T, size_t N> int length(const T (&)[N], Rank<1>) { return int(N); }
template <class T> int length(const T &, Rank<0>) { return 0; }

template <class Iterator> void put_all(Iterator item, Iterator end, int most) {
    int width = item != end ? length(*item, Rank<1>()) : 0;
    bool is_wide = width > banrye.side && width > BANRYE_SHORT_ROW;
    banrye_char('[');
    for (int left = is_wide ? banrye.side : most; item != end && left--; ++item)
        put(*item, is_wide ? banrye.side : int(BANRYE_MAX_ITEMS));
    banrye_char(']');
}

template <class T, size_t N> void put_as(const T (&items)[N], int most, Rank<6>) {
    put_all(items + 0, items + N, most);
}

template <class T> auto put_as(const T &items, int most, Rank<5>) -> decltype(void(*items.begin())) {
    put_all(items.begin(), items.end(), most);
}

// A queue or a stack keeps its container in a protected member.
template <class T, class = typename T::container_type> void put_as(const T &queue, int most, Rank<4>) {
    struct Opened : T {
        static const typename T::container_type &of(const T &queue) { return queue.*&Opened::c; }
    };
    put(Opened::of(queue), most);
}

template <class T, class = typename T::second_type> void put_as(const T &pair, int, Rank<3>) {
    banrye_char('[');
    put(pair.first);
    put(pair.second);
    banrye_char(']');
}

template <class T, class = int T::*, size_t Size = sizeof(T)> void put_as(T *const &object, int, Rank<2>) {
    object ? banrye_struct(object, Size) : banrye_char('_');
}

template <class T, class = int T::*> void put_as(const T &object, int, Rank<1>) {
    banrye_struct(&object, sizeof object);
}

template <class T> auto put_number(const T &number, Rank<1>) -> decltype(void(static_cast<long long>(number))) {
    banrye_number(static_cast<long long>(number));
}
inline void put_number(double number, Rank<1>) {
    bool is_whole = number > -1e18 && number < 1e18 && number == static_cast<long long>(number);
    is_whole ? banrye_number(static_cast<long long>(number)) : banrye_char('?');
}
inline void put_number(float number, Rank<1> rank) { put_number(double(number), rank); }
template <class T> void put_number(const T &, Rank<0>) { banrye_char('_'); }
template <class T> void put_as(const T &number, int, Rank<0>) { put_number(number, Rank<1>()); }

template <class T> void put(const T &value, int most) { put_as(value, most, Rank<6>()); }

template <class T> void write(const void *place, size_t) { put(*static_cast<const T *>(place)); }
template <class T> banrye_writer writer(const T *) { return write<T>; }

}  // namespace banrye_types

#define BANRYE_WRITER(element) banrye_types::writer(&(element))
