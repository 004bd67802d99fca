import java.io.File;
import java.io.IOException;
import java.util.Scanner;

/** Find an item that is larger than its neighbours. `? i` is answered with item i, 25 times. */
class Interactor {
    public static void main(String[] args) throws IOException {
        Scanner hidden = new Scanner(new File(args[0])), in = new Scanner(System.in);
        int n = hidden.nextInt();
        int[] a = new int[n + 2];
        for (int i = 1; i <= n; i++) a[i] = hidden.nextInt();
        hidden.close();
        System.out.println(n);
        for (int queries = 1; in.next().equals("?"); queries++) {
            int i = in.nextInt();
            require(queries <= 25, "more than 25 queries");
            require(1 <= i && i <= n, "there is no item " + i);
            System.out.println(a[i]);
        }
        int i = in.nextInt();
        require(1 <= i && i <= n && a[i - 1] < a[i] && a[i] > a[i + 1], i + " is no peak");
    }

    static void require(boolean holds, String reason) {
        if (!holds) {
            System.err.println(reason);
            System.exit(1);
        }
    }
}
