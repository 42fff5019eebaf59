import java.util.*;

public class AdjacentStack {
  static final int LEFT = 0, MID = 1, RIGHT = 2;
  static final String[] NAMES = {"left", "mid", "right"};
  static final List<Deque<Integer>> stacks = List.of(
      new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
  static int lastSource = -1, lastTarget = -1;

  // An empty stack counts as larger than any disk.
  static int top(int peg) {
    Integer disk = stacks.get(peg).peek();
    return disk == null ? Integer.MAX_VALUE : disk;
  }

  static boolean allowed(int source, int target) {
    boolean undoes = source == lastTarget && target == lastSource;
    return top(source) < top(target) && !undoes;
  }

  static void move(int source, int target) {
    int disk = stacks.get(source).pop();
    stacks.get(target).push(disk);
    System.out.printf("Move %d from %s to %s%n",
        disk, NAMES[source], NAMES[target]);
    lastSource = source;
    lastTarget = target;
  }

  public static void main(String[] args) {
    int n = new Scanner(System.in).nextInt();
    for (int disk = n; disk > 0; disk--)
      stacks.get(LEFT).push(disk); // [start]
    while (stacks.get(RIGHT).size() < n) { // [loop]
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
}
