import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        List<Integer> order = new ArrayList<>();
        for (int next = 1; next <= n; next++) {
            int at = order.size();
            while (at > 0) {
                System.out.println("? " + next + " " + order.get(at - 1));
                if (in.next().equals(">")) break;
                at--;
            }
            order.add(at, next);
        }
        StringBuilder answer = new StringBuilder("!");
        for (int index : order) answer.append(' ').append(index);
        System.out.println(answer);
    }
}
