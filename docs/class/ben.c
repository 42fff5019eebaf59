#include <stdio.h>

void hanoi(int n, char source, char target, char spare) {
    if (n == 0) return;
    hanoi(n - 1, source, spare, target);
    printf("Disk %d: %c -> %c\n", n, source, target);
    hanoi(n - 1, spare, source, target);
}

int main(void) {
    int n;
    scanf("%d", &n);
    hanoi(n, 'A', 'C', 'B');
    return 0;
}
