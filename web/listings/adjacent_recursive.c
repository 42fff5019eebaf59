#include <stdio.h>

typedef const char *Peg;

void hanoi(int n, Peg source, Peg target, Peg spare) {
  if (n == 0) // [test]
    return; // [base]
  hanoi(n - 1, source, target, spare); // [call-1]
  printf("Move %d from %s to %s\n", n, source, spare); // [move-1]
  hanoi(n - 1, target, source, spare); // [call-2]
  printf("Move %d from %s to %s\n", n, spare, target); // [move-2]
  hanoi(n - 1, source, target, spare); // [call-3]
} // [return]

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  hanoi(n, "left", "right", "mid"); // [start]
}
