import java.util.*;

/** 20056, with a list of objects and no board. */
public class Fireballs {
    static final int[] DOWN = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT = {0, 1, 1, 1, 0, -1, -1, -1};
    static int n;

    static class 공 {
        int r, c, mass, speed, way;

        공(int r, int c, int mass, int speed, int way) {
            this.r = r; this.c = c; this.mass = mass; this.speed = speed; this.way = way;
        }
    }

    static void fly(List<공> balls) {
        for (공 ball : balls) {
            ball.r = Math.floorMod(ball.r + DOWN[ball.way] * ball.speed, n);
            ball.c = Math.floorMod(ball.c + RIGHT[ball.way] * ball.speed, n);
        }
    }

    static List<공> split(List<공> balls) {
        Map<Integer, List<공>> cells = new TreeMap<>();
        for (공 ball : balls) cells.computeIfAbsent(ball.r * n + ball.c, key -> new ArrayList<>()).add(ball);
        List<공> next = new ArrayList<>();
        crowds: for (List<공> crowd : cells.values()) {
            공 first = crowd.get(0);
            int mass = 0, speed = 0, odd;
            switch (crowd.size()) {
                case 1: next.add(first); continue crowds;
                default: odd = 0;
            }
            for (공 ball : crowd) {
                mass += ball.mass;
                speed += ball.speed;
                if (ball.way % 2 != first.way % 2) odd = 1;
            }
            for (int way = odd; way < 8 && mass >= 5; way += 2)
                next.add(new 공(first.r, first.c, mass / 5, speed / crowd.size(), way));
        }
        return next;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int count = in.nextInt(), rounds = in.nextInt();
        List<공> balls = new ArrayList<>();
        while (count-- > 0)
            balls.add(new 공(in.nextInt() - 1, in.nextInt() - 1, in.nextInt(), in.nextInt(), in.nextInt()));
        while (true) {
            fly(balls);
            balls = split(balls);
            if (--rounds == 0) break;
        }
        int total = 0;
        for (공 ball : balls) total += ball.mass;
        System.out.println(total);
        System.exit(0);
    }
}
