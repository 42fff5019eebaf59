#include <stdio.h>

enum { LEFT, MID, RIGHT, MOST = 100 };
const char *NAMES[] = {"left", "mid", "right"};
int stacks[3][MOST], size[3];
int last_source = -1, last_target = -1;

// An empty stack counts as larger than any disk.
int top(int peg) {
  return size[peg] ? stacks[peg][size[peg] - 1] : MOST + 1;
}

int allowed(int source, int target) {
  int undoes = source == last_target && target == last_source;
  return top(source) < top(target) && !undoes;
}

void move(int source, int target) {
  int disk = stacks[source][--size[source]];
  stacks[target][size[target]++] = disk;
  printf("Move %d from %s to %s\n",
         disk, NAMES[source], NAMES[target]);
  last_source = source;
  last_target = target;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1 || n > MOST) return 1;
  for (int disk = n; disk > 0; disk--)
    stacks[LEFT][size[LEFT]++] = disk; // [start]
  while (size[RIGHT] < n) { // [loop]
    if (allowed(LEFT, MID)) // [try-1]
      move(LEFT, MID); // [take-1]
    else if (allowed(MID, LEFT)) // [try-2]
      move(MID, LEFT); // [take-2]
    else if (allowed(MID, RIGHT)) // [try-3]
      move(MID, RIGHT); // [take-3]
    else if (allowed(RIGHT, MID)) // [try-4]
      move(RIGHT, MID); // [take-4]
  }
}
