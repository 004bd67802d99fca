/** The driver of a function in Java. See ../mod.rs. The user's file may import or define anything. */
final class BanryeMain {
    /** A result with more nodes has a cycle. */
    private static final int MOST_NODES = 1000000;
    private static final StringBuilder ANSWER = new StringBuilder("\036");
    private static String input;
    private static int at;
    /** Those of the last tree, and whether an argument has named one by its value. */
    private static java.util.ArrayList<Object> lastNodes;
    private static boolean namesNodes;

    public static void main(String[] arguments) throws Throwable {
        java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        for (int length; (length = System.in.read(chunk)) > 0; ) bytes.write(chunk, 0, length);
        input = bytes.toString("UTF-8");
        try {
            call(null, null, 0, 0, false);
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
        byte[] answer = ANSWER.append('\n').toString().getBytes("UTF-8");
        System.out.write(answer, 0, answer.length);
        System.out.flush();
    }

    private static void call(java.lang.Class<?> owner, String name, int count, int changed, boolean isDesign) throws Exception {
        if (!isDesign) {
            java.lang.reflect.Method method = (java.lang.reflect.Method) find(owner.getDeclaredMethods(), name, count);
            Object[] given = arguments(method);
            Object value = method.invoke(create(owner, 0), given);
            write(changed < 0 ? value : given[changed], changed < 0 ? method.getGenericReturnType() : method.getGenericParameterTypes()[changed]);
            return;
        }
        String[] calls = (String[]) read(String[].class);
        take('[');
        take('[');
        Object instance = create(owner, count);
        ANSWER.append("[null");
        for (int i = 1; i < calls.length; i++) {
            take(']');
            take('[');
            java.lang.reflect.Method method = (java.lang.reflect.Method) find(owner.getDeclaredMethods(), calls[i], -1);
            ANSWER.append(',');
            write(method.invoke(instance, arguments(method)), method.getGenericReturnType());
        }
        ANSWER.append(']');
    }

    private static Object create(java.lang.Class<?> owner, int count) throws Exception {
        java.lang.reflect.Executable constructor = find(owner.getDeclaredConstructors(), owner.getName(), count);
        return ((java.lang.reflect.Constructor<?>) constructor).newInstance(arguments(constructor));
    }

    /** A public one if there is any, and of those the one with the fewest parameters. */
    private static java.lang.reflect.Executable find(java.lang.reflect.Executable[] all, String name, int count) {
        java.lang.reflect.Executable best = null;
        for (java.lang.reflect.Executable it : all) {
            boolean fits = it.getName().equals(name) && (count < 0 || it.getParameterCount() == count);
            if (fits && (best == null || rank(it) < rank(best))) best = it;
        }
        best.setAccessible(true);
        return best;
    }

    private static int rank(java.lang.reflect.Executable it) {
        return it.getParameterCount() + (java.lang.reflect.Modifier.isPublic(it.getModifiers()) ? 0 : 256);
    }

    private static Object[] arguments(java.lang.reflect.Executable called) throws Exception {
        java.lang.reflect.Type[] types = called.getGenericParameterTypes();
        Object[] given = new Object[types.length];
        for (int i = 0; i < given.length; i++) given[i] = read(types[i]);
        return given;
    }

    private static boolean take(char wanted) {
        while (input.charAt(at) <= ' ' || input.charAt(at) == ',') at++;
        if (input.charAt(at) != wanted) return false;
        at++;
        return true;
    }

    /** Nothing for a type that is no list. */
    private static java.lang.reflect.Type itemOf(java.lang.reflect.Type type) {
        if (type instanceof java.lang.Class) return ((java.lang.Class<?>) type).getComponentType();
        return type instanceof java.lang.reflect.ParameterizedType ? ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0] : null;
    }

    /** The fields that link a node to others. None for any other type. */
    private static java.lang.reflect.Field[] linksOf(java.lang.reflect.Type type) throws Exception {
        String name = type instanceof java.lang.Class ? ((java.lang.Class<?>) type).getName() : "";
        if (name.endsWith("ListNode")) return new java.lang.reflect.Field[] {field(type, "next")};
        if (!name.endsWith("TreeNode")) return new java.lang.reflect.Field[0];
        return new java.lang.reflect.Field[] {field(type, "left"), field(type, "right")};
    }

    private static java.lang.reflect.Field field(java.lang.reflect.Type type, String name) throws Exception {
        java.lang.reflect.Field field = ((java.lang.Class<?>) type).getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Object read(java.lang.reflect.Type type) throws Exception {
        if (take('"')) {
            StringBuilder text = new StringBuilder();
            for (char c; (c = input.charAt(at++)) != '"'; text.append(c)) {
                if (c != '\\') continue;
                c = input.charAt(at++);
                if (c == 'u') c = (char) Integer.parseInt(input.substring(at, at += 4), 16);
                else if ("bfnrt".indexOf(c) >= 0) c = "\b\f\n\r\t".charAt("bfnrt".indexOf(c));
            }
            return type == char.class || type == java.lang.Character.class ? (Object) text.charAt(0) : text.toString();
        }
        if (take('[')) {
            java.lang.reflect.Type item = itemOf(type);
            java.util.ArrayList<Object> items = new java.util.ArrayList<>();
            while (!take(']')) items.add(read(item == null ? Integer.class : item));
            if (item == null) return linked(items, (java.lang.Class<?>) type);
            if (!(type instanceof java.lang.Class)) return items;
            Object array = java.lang.reflect.Array.newInstance((java.lang.Class<?>) item, items.size());
            for (int i = 0; i < items.size(); i++) java.lang.reflect.Array.set(array, i, items.get(i));
            return array;
        }
        int start = at;
        while (at < input.length() && input.charAt(at) > ' ' && ",]".indexOf(input.charAt(at)) < 0) at++;
        String word = input.substring(start, at);
        if (word.equals("null")) return null;
        if (linksOf(type).length > 0) {
            namesNodes = true;
            for (Object node : lastNodes) {
                if (node != null && field(type, "val").get(node).toString().equals(word)) return node;
            }
        }
        if (type == int.class || type == Integer.class) return (int) Long.parseLong(word);
        if (type == boolean.class || type == Boolean.class) return word.equals("true");
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (type == float.class || type == Float.class) return Float.valueOf(word);
        if (type == short.class || type == Short.class) return Short.valueOf(word);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
        return Long.valueOf(word);
    }

    private static Object linked(java.util.ArrayList<Object> nodes, java.lang.Class<?> type) throws Exception {
        java.lang.reflect.Constructor<?> constructor = type.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i) != null) nodes.set(i, constructor.newInstance(nodes.get(i)));
        }
        java.lang.reflect.Field[] links = linksOf(type);
        int next = 1;
        for (Object node : nodes) {
            for (java.lang.reflect.Field link : links) {
                if (node != null && next < nodes.size()) link.set(node, nodes.get(next++));
            }
        }
        lastNodes = nodes;
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private static void write(Object value, java.lang.reflect.Type type) throws Exception {
        java.lang.reflect.Field[] links = linksOf(type);
        if (links.length > 0 && namesNodes) {
            ANSWER.append(value == null ? null : field(type, "val").get(value));
        } else if (links.length > 0) {
            java.util.ArrayList<Object> nodes = new java.util.ArrayList<>();
            nodes.add(value);
            java.lang.reflect.Field val = field(type, "val");
            for (int i = 0; i < nodes.size(); i++) {
                if (nodes.get(i) == null) continue;
                for (java.lang.reflect.Field link : links) nodes.add(link.get(nodes.get(i)));
                nodes.set(i, val.get(nodes.get(i)));
                if (i > 2 * MOST_NODES) throw new IllegalStateException("the nodes of the result form a cycle");
            }
            while (!nodes.isEmpty() && nodes.get(nodes.size() - 1) == null) nodes.remove(nodes.size() - 1);
            write(nodes, null);
        } else if (value instanceof CharSequence || value instanceof java.lang.Character) {
            ANSWER.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c < ' ') ANSWER.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
                else ANSWER.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
            ANSWER.append('"');
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), type);
        } else if (value != null && value.getClass().isArray()) {
            ANSWER.append('[');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                ANSWER.append(i > 0 ? "," : "");
                write(java.lang.reflect.Array.get(value, i), itemOf(type));
            }
            ANSWER.append(']');
        } else {
            ANSWER.append(value);
        }
    }
}
