#include <stdio.h>

typedef const char *Peg;

void hanoi(int n, Peg source, Peg target, Peg spare) {
  if (n == 0) // [test]
    return; // [base]
  hanoi(n - 1, source, spare, target); // [call-1]
  printf("Move %d from %s to %s\n", n, source, target); // [move-1]
  hanoi(n - 1, spare, target, source); // [call-2]
} // [return]

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  hanoi(n, "left", "right", "mid"); // [start]
}
