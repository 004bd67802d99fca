/**
 * Counts loops and takes snapshots, as diagnose/tracer/snapshot.rs describes.
 * It is appended to the program's text, so it can import nothing, and names the JDK's classes in full.
 */
final class BanryeTracer extends java.lang.Thread {
    /** The copy has the real numbers. */
    private static final int LOOPS = 0, PAUSE_MILLIS = 0;
    private static final int FRAMES = 32;
    /** The compiler may keep a plain array's counts in registers for as long as a loop lasts. */
    private static final java.util.concurrent.atomic.AtomicLongArray COUNTS =
            new java.util.concurrent.atomic.AtomicLongArray(2 * LOOPS);

    private final java.lang.String file = new java.lang.Throwable().getStackTrace()[0].getFileName();

    static {
        BanryeTracer tracer = new BanryeTracer();
        tracer.setDaemon(true);
        tracer.start();
    }

    /** Loads this class. */
    static void load() {}

    static void enter(int loop) {
        COUNTS.lazySet(2 * loop, COUNTS.get(2 * loop) + 1);
    }

    static void round(int loop) {
        COUNTS.lazySet(2 * loop + 1, COUNTS.get(2 * loop + 1) + 1);
    }

    @java.lang.Override
    public void run() {
        try (java.io.OutputStream record = new java.io.FileOutputStream("banrye.snapshots")) {
            while (true) {
                record.write(snapshot().getBytes("UTF-8"));
                sleep(PAUSE_MILLIS);
            }
        } catch (java.io.IOException | java.lang.InterruptedException | java.lang.OutOfMemoryError error) {
            // The snapshots so far will have to do.
        }
    }

    private java.lang.String snapshot() {
        java.lang.StringBuilder line = new java.lang.StringBuilder("running |");
        for (int i = 0; i < COUNTS.length(); i++) {
            line.append(' ').append(COUNTS.get(i));
        }
        java.lang.StackTraceElement[] stack = busiestStack();
        line.append(" | ").append(stack.length).append(" |");
        for (int i = 0, shown = 0; i < stack.length && shown < FRAMES; i++) {
            if (isUsers(stack[i])) {
                line.append(' ').append(stack[i].getLineNumber());
                shown++;
            }
        }
        return line.append('\n').toString();
    }

    /** That of the newest thread in the user's code. The older ones mostly wait for it. */
    private java.lang.StackTraceElement[] busiestStack() {
        java.lang.Thread[] threads = new java.lang.Thread[activeCount() + 1];
        for (int i = enumerate(threads) - 1; i >= 0; i--) {
            if (threads[i] == this) {
                continue;
            }
            java.lang.StackTraceElement[] stack = threads[i].getStackTrace();
            for (java.lang.StackTraceElement frame : stack) {
                if (isUsers(frame)) {
                    return stack;
                }
            }
        }
        return new java.lang.StackTraceElement[0];
    }

    private boolean isUsers(java.lang.StackTraceElement frame) {
        return file.equals(frame.getFileName())
                && frame.getLineNumber() > 0
                && !frame.getClassName().startsWith("java.")
                && !frame.getClassName().endsWith("BanryeTracer");
    }
}
