import java.io.*;
import java.util.*;

/** Baby Shark. Tests put code in place of the capitalized comments. */
public class Main {
    static int n, shark, grown = 2, meals, seconds;
    static int[] board;
    /* TOP */

    static boolean eat() {
        int[] distance = new int[n * n];
        Arrays.fill(distance, -1);
        distance[shark] = 0;
        Queue<Integer> order = new ArrayDeque<>();
        for (Integer from = shark; from != null; from = order.poll()) {
            int at = from;
            int[] around = {at - n, at + n, at % n > 0 ? at - 1 : -1, at % n < n - 1 ? at + 1 : -1};
            for (int to : around) {
                if (to < 0 || to >= n * n || distance[to] >= 0 || board[to] > grown) continue;
                distance[to] = distance[at] + 1;
                order.add(to);
            }
        }
        int best = -1;
        for (int at = 0; at < n * n; at++) {
            if (distance[at] < 0 || board[at] == 0 || board[at] >= grown) continue;
            if (best < 0 || distance[at] < distance[best]) best = at;
        }
        if (best < 0) return false;
        seconds += distance[best];
        board[shark = best] = 0;
        if (++meals == grown) {
            grown++;
            meals = 0;
        }
        return true;
    }

    public static void main(String[] args) throws Exception {
        /* START */
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(in.readLine());
        board = new int[n * n];
        for (int row = 0; row < n; row++) {
            StringTokenizer cells = new StringTokenizer(in.readLine());
            for (int at = row * n; at < row * n + n; at++) {
                board[at] = Integer.parseInt(cells.nextToken());
                if (board[at] == 9) board[shark = at] = 0;
            }
        }
        in.close();
        while (eat()) {}
        System.out.println(seconds);
        /* END */
    }
}
