import java.util.Scanner;

public class ClassicRecursive {
  static void hanoi(int n, String source, String target,
                    String spare) {
    if (n == 0) // [test]
      return; // [base]
    hanoi(n - 1, source, spare, target); // [call-1]
    move(n, source, target); // [move-1]
    hanoi(n - 1, spare, target, source); // [call-2]
  } // [return]

  static void move(int disk, String from, String to) {
    System.out.printf("Move %d from %s to %s%n", disk, from, to);
  }

  public static void main(String[] args) {
    int n = new Scanner(System.in).nextInt();
    hanoi(n, "left", "right", "mid"); // [start]
  }
}
