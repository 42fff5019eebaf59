#include <iostream>

void hanoi(int n, char source, char target, char spare) {
    if (n == 1) {
        std::cout << "Move disk 1 from " << source << " to " << target << "\n";
        return;
    }
    hanoi(n - 1, source, target, spare);
    std::cout << "Move disk " << n << " from " << source << " to " << target << "\n";
    hanoi(n - 1, spare, target, source);
}

int main() {
    int n;
    std::cin >> n;
    hanoi(n, 'A', 'C', 'B');
}
