import java.io.File;
import java.io.IOException;
import java.util.Scanner;

/** Each takes 1 to `most` stones, and the last stone wins. The solution says if it moves first. */
class Interactor {
    public static void main(String[] args) throws IOException {
        Scanner hidden = new Scanner(new File(args[0])), in = new Scanner(System.in);
        int most = hidden.nextInt(), stones = hidden.nextInt();
        hidden.close();
        System.out.println(most + " " + stones);
        boolean isItsTurn = in.next().equals("first");
        for (; stones > 0; isItsTurn = !isItsTurn) {
            int taken = isItsTurn ? in.nextInt() : Math.max(1, stones % (most + 1));
            if (taken < 1 || taken > Math.min(most, stones)) refuse("it cannot take " + taken);
            if (!isItsTurn) System.out.println(taken);
            stones -= taken;
        }
        if (isItsTurn) refuse("it has lost");
    }

    static void refuse(String reason) {
        System.err.println(reason);
        System.exit(1);
    }
}
