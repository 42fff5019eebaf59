import java.util.*;

public class ClassicStack {
  static final int LEFT = 0, MID = 1, RIGHT = 2;
  static final String[] NAMES = {"left", "mid", "right"};
  static final List<Deque<Integer>> stacks = List.of(
      new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());

  // An empty stack counts as larger than any disk.
  static int top(int peg) {
    Integer disk = stacks.get(peg).peek();
    return disk == null ? Integer.MAX_VALUE : disk;
  }

  static int move(int source, int target) {
    int disk = stacks.get(source).pop();
    stacks.get(target).push(disk);
    System.out.printf("Move %d from %s to %s%n",
        disk, NAMES[source], NAMES[target]);
    return disk;
  }

  public static void main(String[] args) {
    int n = new Scanner(System.in).nextInt();
    for (int disk = n; disk > 0; disk--)
      stacks.get(LEFT).push(disk); // [start]
    int way = n % 2 == 1 ? 2 : 1; // [way]
    int last = 0;
    while (stacks.get(RIGHT).size() < n) { // [loop]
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
}
