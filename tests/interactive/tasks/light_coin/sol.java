import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        int first = 1, count = Integer.parseInt(in.readLine());
        while (count > 1) {
            int pan = (count + 2) / 3;
            out.println("? " + first + " " + (first + pan) + " " + pan);
            out.flush();
            String lighter = in.readLine();
            first += lighter.equals("left") ? 0 : lighter.equals("right") ? pan : 2 * pan;
            count = lighter.equals("equal") ? count - 2 * pan : pan;
        }
        out.println("! " + first);
        out.close();
    }
}
