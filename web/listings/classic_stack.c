#include <stdio.h>

enum { LEFT, MID, RIGHT, MOST = 100 };
const char *NAMES[] = {"left", "mid", "right"};
int stacks[3][MOST], size[3];

// An empty stack counts as larger than any disk.
int top(int peg) {
  return size[peg] ? stacks[peg][size[peg] - 1] : MOST + 1;
}

int move(int source, int target) {
  int disk = stacks[source][--size[source]];
  stacks[target][size[target]++] = disk;
  printf("Move %d from %s to %s\n",
         disk, NAMES[source], NAMES[target]);
  return disk;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1 || n > MOST) return 1;
  for (int disk = n; disk > 0; disk--)
    stacks[LEFT][size[LEFT]++] = disk; // [start]
  int way = n % 2 == 1 ? 2 : 1; // [way]
  int last = 0;
  while (size[RIGHT] < n) { // [loop]
    int one = top(0) == 1 ? 0 : top(1) == 1 ? 1 : 2; // [find]
    if (last != 1) { // [turn]
      last = move(one, (one + way) % 3); // [round]
    } else {
      int a = (one + 1) % 3, b = (one + 2) % 3; // [others]
      if (top(a) < top(b)) // [compare]
        last = move(a, b); // [a-to-b]
      else
        last = move(b, a); // [b-to-a]
    }
  }
}
