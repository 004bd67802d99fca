/**
 * Logs the sites that a copy reaches and its variables' values, for builtin/watcher.
 *
 * <p>It is appended to the copy, so it imports nothing and names all that a user may shadow.
 */
final class BanryeWatch {
    private static final int MAX_ITEMS = 150, MAX_DEPTH = 5, SITE_COST = 40, BUFFER = 1 << 16;
    /** A row this short may hold the fields of one object, so it is never cut. */
    private static final int SHORT_ROW = 16;
    private static final StringBuilder OUT = new StringBuilder();
    private static final java.util.Map<java.lang.Class<?>, java.lang.reflect.Field[]> FIELDS =
            new java.util.HashMap<>();
    private static final java.util.Map<Integer, java.lang.Object> PENDING = new java.util.HashMap<>();
    private static final int[] VISITS = new int[1 << 13];
    private static int side, budget, maxVisits;
    private static boolean flushes;

    static {
        try (java.io.BufferedReader in =
                new java.io.BufferedReader(new java.io.FileReader("banrye.watch"))) {
            String[] settings = in.readLine().split(" ");
            side = Integer.parseInt(settings[0]);
            budget = Integer.parseInt(settings[1]);
            maxVisits = Integer.parseInt(settings[2]);
            flushes = settings[3].equals("1");
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }

    private BanryeWatch() {}

    static void dump(int variable, java.lang.Object value) {
        PENDING.put(variable, value);
    }

    static void at(int site, int prints) {
        if (VISITS[site % VISITS.length]++ < maxVisits && !PENDING.isEmpty()) {
            for (java.util.Map.Entry<Integer, java.lang.Object> pending : PENDING.entrySet()) {
                OUT.append((int) pending.getKey()).append(' ');
                put(pending.getValue(), MAX_ITEMS, 0);
                OUT.append('\n');
            }
            PENDING.clear();
        }
        OUT.append('@').append(site).append('\n');
        budget -= SITE_COST;
        flushes |= prints == 1;
        if (budget < 0) OUT.append("!\n");
        boolean isFull = budget < 0;
        if (isFull || flushes || OUT.length() > BUFFER) flush();
        if (isFull) throw new java.lang.Error("the recording is full");
    }

    /** The file is never left open, because the JVM outlives the run. */
    private static void flush() {
        try (java.io.OutputStream file = new java.io.FileOutputStream("banrye.recording", true)) {
            file.write(OUT.toString().getBytes(java.nio.charset.StandardCharsets.ISO_8859_1));
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
        budget -= OUT.length();
        OUT.setLength(0);
    }

    private static void put(java.lang.Object value, int most, int depth) {
        if (value instanceof int[]) {
            int[] row = (int[]) value;
            OUT.append(java.util.Arrays.toString(
                    row.length > most ? java.util.Arrays.copyOf(row, most) : row));
        } else if (value instanceof java.lang.Number) {
            java.lang.Number number = (java.lang.Number) value;
            if (number.doubleValue() == number.longValue()) OUT.append(number.longValue());
            else OUT.append('?');
        } else if (value instanceof Boolean) {
            OUT.append((Boolean) value ? 1 : 0);
        } else if (value instanceof Character) {
            OUT.append((int) (Character) value);
        } else if (value instanceof Enum) {
            OUT.append(((Enum<?>) value).ordinal());
        } else if (value == null || depth > MAX_DEPTH) {
            OUT.append('_');
        } else {
            java.lang.Object[] items = items(value, most);
            boolean isWide = items.length > 0 && length(items[0]) > Math.max(side, SHORT_ROW);
            OUT.append('[');
            for (int i = 0; i < Math.min(items.length, isWide ? side : most); i++) {
                put(items[i], isWide ? side : MAX_ITEMS, depth + 1);
                OUT.append(',');
            }
            OUT.append(']');
        }
    }

    private static int length(java.lang.Object value) {
        boolean isArray = value != null && value.getClass().isArray();
        return isArray ? java.lang.reflect.Array.getLength(value) : 0;
    }

    private static java.lang.Object[] items(java.lang.Object value, int most) {
        if (value instanceof java.lang.Object[]) return (java.lang.Object[]) value;
        if (value instanceof java.util.Collection) return ((java.util.Collection<?>) value).toArray();
        if (value instanceof java.util.Map) return ((java.util.Map<?, ?>) value).entrySet().toArray();
        if (value instanceof java.util.Map.Entry) {
            java.util.Map.Entry<?, ?> entry = (java.util.Map.Entry<?, ?>) value;
            return new java.lang.Object[] {entry.getKey(), entry.getValue()};
        }
        boolean isArray = value.getClass().isArray();
        java.lang.reflect.Field[] fields = isArray ? null : fields(value.getClass());
        java.lang.Object[] items =
                new java.lang.Object[isArray ? Math.min(length(value), most) : fields.length];
        try {
            for (int i = 0; i < items.length; i++) {
                items[i] = isArray ? java.lang.reflect.Array.get(value, i) : fields[i].get(value);
            }
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
        return items;
    }

    /** All that the user's own classes have, and the public ones of the library's. */
    private static java.lang.reflect.Field[] fields(java.lang.Class<?> type) {
        java.lang.reflect.Field[] known = FIELDS.get(type);
        if (known != null) return known;
        java.util.List<java.lang.reflect.Field> found = new java.util.ArrayList<>();
        boolean isOwn = type.getClassLoader() == BanryeWatch.class.getClassLoader();
        if (isOwn) found.addAll(java.util.Arrays.asList(fields(type.getSuperclass())));
        for (java.lang.reflect.Field field : isOwn ? type.getDeclaredFields() : type.getFields()) {
            if (java.lang.reflect.Modifier.isStatic(field.getModifiers())) continue;
            if (field.isSynthetic()) continue;
            if (isOwn) field.setAccessible(true);
            found.add(field);
        }
        FIELDS.put(type, found.toArray(new java.lang.reflect.Field[0]));
        return FIELDS.get(type);
    }
}
