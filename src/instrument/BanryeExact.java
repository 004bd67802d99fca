/** Arithmetic that throws where it would wrap. See checked_java.rs. */
final class BanryeExact {
    /** A catch of Exception does not hide it. */
    private static void require(boolean fits) {
        if (!fits) throw new Error("integer overflow");
    }

    static long fit(long a) { require(a == (int) a); return a; }
    static double fit(double a) { require(!(Math.abs(a) > 2147483648.0)); return a; }
    static <T> T fit(T a) { return a; }

    static int add(int a, int b) { return (int) fit((long) a + b); }
    static long add(long a, long b) { require(((a ^ (a + b)) & (b ^ (a + b))) >= 0); return a + b; }
    static float add(float a, float b) { return a + b; }
    static double add(double a, double b) { return a + b; }
    static String add(String a, String b) { return a + b; }
    static String add(String a, Object b) { return a + b; }
    static String add(Object a, String b) { return a + b; }

    static int sub(int a, int b) { return (int) fit((long) a - b); }
    static long sub(long a, long b) { require(((a ^ b) & (a ^ (a - b))) >= 0); return a - b; }
    static float sub(float a, float b) { return a - b; }
    static double sub(double a, double b) { return a - b; }

    static int mul(int a, int b) { return (int) fit((long) a * b); }
    static long mul(long a, long b) { require(a == 0 || a * b / a == b); return a * b; }
    static float mul(float a, float b) { return a * b; }
    static double mul(double a, double b) { return a * b; }

    static int shl(int a, long b) { require(0 <= b && b < 32); return a << b; }
    static long shl(long a, long b) { require(0 <= b && b < 64); return a << b; }

    // These check `a op= b`, and hand b back.
    static long addTo(int a, long b) { fit(add(a, b)); return b; }
    static long addTo(long a, long b) { add(a, b); return b; }
    static long subTo(int a, long b) { fit(sub(a, b)); return b; }
    static long subTo(long a, long b) { sub(a, b); return b; }
    static long mulTo(int a, long b) { fit(mul(a, b)); return b; }
    static long mulTo(long a, long b) { mul(a, b); return b; }
    static int addTo(int a, int b) { add(a, b); return b; }
    static int subTo(int a, int b) { sub(a, b); return b; }
    static int mulTo(int a, int b) { mul(a, b); return b; }
    static float addTo(float a, float b) { return b; }
    static float subTo(float a, float b) { return b; }
    static float mulTo(float a, float b) { return b; }
    static double addTo(double a, double b) { return b; }
    static double subTo(double a, double b) { return b; }
    static double mulTo(double a, double b) { return b; }
    static <T> T addTo(String a, T b) { return b; }
    static long shlTo(int a, long b) { shl(a, b); return b; }
    static long shlTo(long a, long b) { shl(a, b); return b; }
}
