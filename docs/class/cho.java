import java.util.Scanner;

public class Towers {
    static void hanoi(int n, int source, int target, int spare) {
        if (n == 1) return;
        hanoi(n - 1, source, spare, target);
        System.out.println("disk " + n + " from peg " + source + " to peg " + target);
        hanoi(n - 1, spare, target, source);
    }

    public static void main(String[] args) {
        hanoi(new Scanner(System.in).nextInt(), 1, 3, 2);
    }
}
