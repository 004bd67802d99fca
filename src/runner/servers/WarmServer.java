import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a Java program many times in one JVM. Each run gets a new class loader, so its static fields
 * start afresh. The protocol is described in process/protocol.rs, and a batch in program/batch.rs.
 */
public final class WarmServer {
    /** How long a program's threads get to unwind after it has called exit. */
    private static final long UNWINDING_MILLIS = 200;

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (current.exitStatus == null) {
                current.outOfMemory |= error instanceof OutOfMemoryError;
                super.uncaughtException(thread, error);
            }
        }
    };

    private static final FileInputStream STDIN = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();

    /** What the program finds in place of those of FileDescriptor, which it may close. */
    public static FileDescriptor in, out, err;

    /** The mutant that is on, in a copy that has them woven in. */
    public static int mutant;

    private static Path folder;
    private static boolean usesDescriptors;
    private static volatile Run current;

    private WarmServer() {}

    /** Takes the folder of the classes, the main class, and whether any mentions FileDescriptor. */
    public static void main(String[] args) throws InterruptedException {
        folder = Paths.get(args[0]);
        usesDescriptors = Boolean.parseBoolean(args[2]);
        // Every run's main shares this thread, as starting one costs more than a small case does.
        Thread server = new Thread(THREADS, () -> serve(args[1]), "main");
        server.start();
        Run unwinding = null;
        while (server.isAlive()) {
            server.join(UNWINDING_MILLIS);
            Run run = current;
            if (run != null && run == unwinding && !run.isOver) {
                break;
            }
            unwinding = run != null && run.exitStatus != null ? run : null;
        }
        giveUp();
    }

    private static void serve(String mainClass) {
        try (DataInputStream requests = new DataInputStream(
                        new BufferedInputStream(new FileInputStream(pipe("BANRYE_REQUESTS", 3))));
                OutputStream replies = new FileOutputStream(pipe("BANRYE_REPLIES", 4))) {
            replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
            while (true) {
                byte[] request = new byte[Integer.reverseBytes(requests.readInt())];
                requests.readFully(request);
                String[] words = new String(request, StandardCharsets.UTF_8).split("\0", -1);
                int status = 0;
                if (words[0].equals("BANRYE_BATCH")) {
                    Batch.run(mainClass, STDIN, STDOUT);
                } else if (words[0].equals("BANRYE_PIPES")) {
                    Run run = new Run(mainClass, Arrays.copyOfRange(words, 3, words.length - 1));
                    run.openPipes(words[1], words[2]);
                    status = run.performOnItsStreams();
                } else {
                    status = new Run(mainClass, Arrays.copyOf(words, words.length - 1)).perform();
                }
                long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
                String reply = "end " + (status << 8) + " 0 " + heap + (isTainted() ? " 1\n" : " 0\n");
                replies.write(reply.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException | InterruptedException error) {
            giveUp();
        }
    }

    static boolean isTainted() {
        return current != null && current.outOfMemory || THREADS.activeCount() > 1;
    }

    private static String pipe(String variable, int descriptor) {
        return System.getenv().getOrDefault(variable, "/dev/fd/" + descriptor);
    }

    /** The harness then repeats the run in a JVM of its own. */
    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    /** What the program calls in place of System.exit. */
    public static void exit(int status) {
        Run run = current;
        synchronized (run) {
            if (run.exitStatus == null) {
                run.exitStatus = status;
                run.closeDescriptors();
            }
        }
        throw new Error("exit");
    }

    /** What a copy from instrument/coverage calls in place of its own stub. */
    public static boolean block(int block) {
        Batch.block(block);
        return true;
    }

    /** Likewise. */
    public static boolean compare(int site, Object left, Object right) {
        Batch.compare(site, left, right);
        return true;
    }

    /** One run of the program. */
    static final class Run {
        private final String mainClass;
        private final String[] args;
        volatile Integer exitStatus;
        volatile boolean outOfMemory;
        volatile boolean isOver;
        private boolean threw;
        private Closeable[] reopened = {};

        Run(String mainClass, String[] args) {
            this.mainClass = mainClass;
            this.args = args;
        }

        /** Runs it on the real standard streams, and returns its exit status. */
        int perform() throws IOException, InterruptedException {
            if (usesDescriptors) {
                reopenStreams("/dev/fd/0", "/dev/fd/1");
            } else {
                setStreams(STDIN, STDOUT, STDERR);
            }
            return performOnItsStreams();
        }

        int performOnItsStreams() throws InterruptedException {
            current = this;
            Thread.currentThread().setContextClassLoader(new Loader());
            callMain();
            // An interruption that the program left must not reach the next run.
            Thread.interrupted();
            for (Thread thread = nextToWaitFor(); thread != null; thread = nextToWaitFor()) {
                thread.join();
            }
            isOver = true;
            closeDescriptors();
            if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid() || !FileDescriptor.err.valid()) {
                giveUp();
            }
            return exitStatus != null ? exitStatus & 0xFF : threw ? 1 : 0;
        }

        void setStreams(InputStream input, OutputStream output, OutputStream errors) {
            System.setIn(new BufferedInputStream(input));
            System.setOut(untilExit(output));
            System.setErr(untilExit(errors));
        }

        /** Gives this run the pipes of a dialogue. */
        void openPipes(String inputName, String outputName) throws IOException {
            if (usesDescriptors) {
                reopenStreams(inputName, outputName);
                return;
            }
            InputStream input = new FileInputStream(inputName);
            OutputStream output = new FileOutputStream(outputName);
            reopened = new Closeable[] {input, output};
            setStreams(input, output, STDERR);
        }

        /** Gives this run standard streams of its own. */
        private void reopenStreams(String inputName, String outputName) throws IOException {
            FileInputStream input = new FileInputStream(inputName);
            FileOutputStream output = new FileOutputStream(outputName, true);
            FileOutputStream errors = new FileOutputStream("/dev/fd/2", true);
            in = input.getFD();
            out = output.getFD();
            err = errors.getFD();
            reopened = new Closeable[] {input, output, errors};
            setStreams(input, output, errors);
        }

        void closeDescriptors() {
            try {
                for (Closeable stream : reopened) {
                    stream.close();
                }
            } catch (IOException error) {
                giveUp();
            }
        }

        /** A JVM lives as long as any thread that is not a daemon. */
        private static Thread nextToWaitFor() {
            Thread[] threads = new Thread[THREADS.activeCount() + 8];
            for (int i = THREADS.enumerate(threads) - 1; i >= 0; i--) {
                if (!threads[i].isDaemon() && threads[i] != Thread.currentThread()) {
                    return threads[i];
                }
            }
            return null;
        }

        private void callMain() {
            try {
                findMain().invoke(null, (Object) args);
            } catch (InvocationTargetException wrapped) {
                fail(wrapped.getCause());
            } catch (ReflectiveOperationException | Error error) {
                fail(error);
            }
        }

        private Method findMain() throws ClassNotFoundException {
            Class<?> type = Thread.currentThread().getContextClassLoader().loadClass(mainClass);
            try {
                Method main = type.getMethod("main", String[].class);
                if (Modifier.isStatic(main.getModifiers())) {
                    main.setAccessible(true);
                    return main;
                }
            } catch (NoSuchMethodException unusual) {
                // Handled below, like a main that is not static.
            }
            // Only the real launcher knows what to make of it.
            giveUp();
            return null;
        }

        private void fail(Throwable error) {
            threw = true;
            // The trace ends at the program's main, as if there were no server.
            StackTraceElement[] trace = error.getStackTrace();
            int depth = trace.length;
            while (depth > 0 && trace[depth - 1].getClassName().matches(
                    "WarmServer.*|java\\.lang\\.Thread|.*\\.reflect\\..*")) {
                depth--;
            }
            error.setStackTrace(Arrays.copyOf(trace, depth));
            THREADS.uncaughtException(Thread.currentThread(), error);
        }

        /** A stream like System.out that cannot be closed, and drops what comes after exit. */
        private PrintStream untilExit(OutputStream real) {
            OutputStream gate = new OutputStream() {
                @Override
                public void write(int oneByte) throws IOException {
                    write(new byte[] {(byte) oneByte}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int start, int length) throws IOException {
                    if (exitStatus == null) {
                        real.write(bytes, start, length);
                    }
                }
            };
            return new PrintStream(new BufferedOutputStream(gate, 128), true);
        }
    }

    /** Defines the program's classes anew. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            byte[] bytes = classFile(name);
            if (bytes == null) {
                return getParent().loadClass(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** The patched file of one of the program's classes, or null for any other class. */
    private static synchronized byte[] classFile(String name) throws ClassNotFoundException {
        if (!CLASSES.containsKey(name)) {
            Path path = folder.resolve(name.replace('.', '/') + ".class");
            try {
                CLASSES.put(name, Files.exists(path) ? redirect(Files.readAllBytes(path)) : null);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
        return CLASSES.get(name);
    }

    /** Points System.exit, FileDescriptor's fields and the probes at this class, added to the pool. */
    private static byte[] redirect(byte[] file) throws IOException {
        final int text = 1, longValue = 5, doubleValue = 6, type = 7, field = 9, method = 10;
        // The size of a constant after its tag, by tag.
        final int[] sizes = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer pool = ByteBuffer.wrap(file);
        int count = pool.getChar(8);
        int[] places = new int[count];
        int end = 10;
        for (int i = 1; i < count; i++) {
            places[i] = end;
            int tag = file[end];
            end += 1 + sizes[tag] + (tag == text ? pool.getChar(end + 1) : 0);
            i += tag == longValue || tag == doubleValue ? 1 : 0;
        }
        for (int place : places) {
            boolean isExit = file[place] == method
                    && nameOf(pool, places, place + 1).equals("java/lang/System")
                    && nameOf(pool, places, place + 3).equals("exit");
            boolean isProbe = (file[place] == method || file[place] == field)
                    && nameOf(pool, places, place + 1).endsWith("BanryeProbes");
            if (isExit || isProbe || file[place] == field
                    && nameOf(pool, places, place + 1).equals("java/io/FileDescriptor")) {
                pool.putChar(place + 1, (char) (count + 1));
            }
        }
        pool.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(file, 0, end);
        out.writeByte(text);
        out.writeUTF(WarmServer.class.getName());
        out.writeByte(type);
        out.writeShort(count);
        out.write(file, end, file.length - end);
        return patched.toByteArray();
    }

    /** The name of the class or the member whose index is stored at this offset. */
    private static String nameOf(ByteBuffer pool, int[] places, int offset) {
        int name = places[pool.getChar(places[pool.getChar(offset)] + 1)];
        return new String(pool.array(), name + 3, pool.getChar(name + 1), StandardCharsets.UTF_8);
    }
}
