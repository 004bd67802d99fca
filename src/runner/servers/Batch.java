import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;

/** Runs a batch of cases in WarmServer, and keeps the counts of their probes. See program/batch.rs. */
final class Batch {
    private static final int MOST_PROBES = 4096, OUT_OF_STEPS = 124, MOST_OUTPUT = 1 << 22;
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    private static final OutputStream NOWHERE = new OutputStream() {
        @Override
        public void write(int oneByte) {}

        @Override
        public void write(byte[] bytes, int start, int length) {}
    };

    private static final int[] COUNTS = new int[MOST_PROBES], OUTCOMES = new int[MOST_PROBES];
    private static final long[] LEFTS = new long[MOST_PROBES], RIGHTS = new long[MOST_PROBES];
    private static int probesUsed;
    private static long stepsLeft;

    private Batch() {}

    static void run(String mainClass, InputStream stdin, OutputStream stdout)
            throws IOException, InterruptedException {
        DataInputStream batch = new DataInputStream(new BufferedInputStream(stdin));
        long deadline = System.nanoTime() + 1000 * nextNumber(batch);
        ByteArrayOutputStream output = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int start, int length) {
                if (size() > MOST_OUTPUT) {
                    WarmServer.exit(OUT_OF_STEPS);
                }
                super.write(bytes, start, length);
            }
        };
        for (long size = nextNumber(batch); size >= 0; size = nextNumber(batch)) {
            stepsLeft = nextNumber(batch);
            WarmServer.mutant = (int) nextNumber(batch);
            nextNumber(batch); // There is no script.
            byte[] input = new byte[(int) size];
            batch.readFully(input);
            long started = CLOCK.getCurrentThreadCpuTime();
            WarmServer.Run run = new WarmServer.Run(mainClass, new String[0]);
            if (size > 0 && input[0] == 0) {
                String[] pipes = new String(input, StandardCharsets.UTF_8).split("\0");
                run.openPipes(pipes[1], pipes[2]);
            } else {
                run.setStreams(new ByteArrayInputStream(input), output, NOWHERE);
            }
            int status = run.performOnItsStreams();
            long micros = (CLOCK.getCurrentThreadCpuTime() - started) / 1000;
            output.writeTo(stdout);
            output.reset();
            stdout.write(("\0end " + status + " " + micros + words() + "\n").getBytes(StandardCharsets.UTF_8));
            if (System.nanoTime() > deadline || WarmServer.isTainted()) {
                return;
            }
        }
    }

    /** Returns -1 at the end of the batch. */
    private static long nextNumber(InputStream batch) throws IOException {
        long number = 0;
        int next = batch.read();
        for (; next >= '0'; next = batch.read()) {
            number = 10 * number + next - '0';
        }
        return next < 0 ? -1 : number;
    }

    static void block(int block) {
        if (block >= 0 && block < MOST_PROBES) {
            COUNTS[block]++;
            probesUsed = Math.max(probesUsed, block + 1);
        }
        if (--stepsLeft < 0) {
            WarmServer.exit(OUT_OF_STEPS);
        }
    }

    static void compare(int site, Object leftSide, Object rightSide) {
        if (site >= MOST_PROBES || !isNumber(leftSide) || !isNumber(rightSide)) {
            return;
        }
        long left = valueOf(leftSide), right = valueOf(rightSide);
        OUTCOMES[site] |= left < right ? 1 : left == right ? 2 : 4;
        probesUsed = Math.max(probesUsed, site + 1);
        // Less 1, a distance of 0 is the greatest.
        if (Long.compareUnsigned(apart(left, right) - 1, apart(LEFTS[site], RIGHTS[site]) - 1) < 0) {
            LEFTS[site] = left;
            RIGHTS[site] = right;
        }
    }

    private static boolean isNumber(Object side) {
        return side instanceof Number || side instanceof Character;
    }

    private static long valueOf(Object side) {
        return side instanceof Character ? (Character) side : ((Number) side).longValue();
    }

    private static long apart(long a, long b) {
        return a < b ? b - a : a - b;
    }

    /** What the probes have counted. They start again from nothing. */
    private static String words() {
        StringBuilder words = new StringBuilder();
        for (int i = 0; i < probesUsed; i++) {
            if (COUNTS[i] > 0) {
                words.append(' ').append(i).append(':').append(COUNTS[i]);
            }
            if (OUTCOMES[i] > 0) {
                words.append(' ').append(i).append(':').append(OUTCOMES[i]);
                words.append(':').append(LEFTS[i]).append(':').append(RIGHTS[i]);
            }
            COUNTS[i] = OUTCOMES[i] = 0;
            LEFTS[i] = RIGHTS[i] = 0;
        }
        probesUsed = 0;
        return words.toString();
    }
}
