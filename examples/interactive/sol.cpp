// Find a secret number from 1 to n. `? x` asks whether it is at most x; 10 queries are allowed.
#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    while (low < high) {
        int middle = (low + high) / 2;
        std::cout << "? " << middle << std::endl;
        std::string reply;
        std::cin >> reply;
        if (reply == "yes") high = middle - 1;
        else low = middle + 1;
    }
    std::cout << "! " << low << std::endl;
}
