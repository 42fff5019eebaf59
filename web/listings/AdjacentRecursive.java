import java.util.Scanner;

public class AdjacentRecursive {
  static void hanoi(int n, String source, String target,
                    String spare) {
    if (n == 0) // [test]
      return; // [base]
    hanoi(n - 1, source, target, spare); // [call-1]
    move(n, source, spare); // [move-1]
    hanoi(n - 1, target, source, spare); // [call-2]
    move(n, spare, target); // [move-2]
    hanoi(n - 1, source, target, spare); // [call-3]
  } // [return]

  static void move(int disk, String from, String to) {
    System.out.printf("Move %d from %s to %s%n", disk, from, to);
  }

  public static void main(String[] args) {
    int n = new Scanner(System.in).nextInt();
    hanoi(n, "left", "right", "mid"); // [start]
  }
}
