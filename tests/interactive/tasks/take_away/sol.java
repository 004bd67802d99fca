import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true);
        int most = in.nextInt(), stones = in.nextInt();
        boolean isMine = stones % (most + 1) != 0;
        out.println(isMine ? "first" : "second");
        for (; stones > 0; isMine = !isMine) {
            int taken = isMine ? stones % (most + 1) : in.nextInt();
            if (isMine) out.println(taken);
            stones -= taken;
        }
    }
}
