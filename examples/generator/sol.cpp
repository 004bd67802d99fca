// Given N and then N integers, print the largest sum of one or more adjacent ones.
// This passes most inputs. `banrye stress sol.cpp brute.py gen.py` finds one that it does not.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = 0, ending_here = 0;
    for (long long value; n-- > 0 && std::cin >> value;) {
        ending_here = std::max(ending_here + value, value);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
