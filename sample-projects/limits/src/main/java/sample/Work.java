package sample;

import java.util.HashMap;
import java.util.Map;

final class Work {
    private final Map<Integer, Long> known = new HashMap<>();

    /** Without `remember` it does a million times the work, and is still right. */
    long fibonacci(int n) {
        if (known.containsKey(n)) {
            return known.get(n);
        }
        long value = n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
        remember(n, value);
        return value;
    }

    /** Multiplying makes one run of one loop very long, and it still ends. */
    static void stir(long grams) {
        long turns = grams / 10_000;
        for (long turn = 0; turn < turns; turn++) {
            Thread.currentThread();
        }
    }

    static int depth(int n) {
        return n == 0 ? 0 : depth(n - 1) + 1;
    }

    static void clean(boolean really, java.io.File file) {
        if (really) {
            file.delete();
        }
    }

    public static void main(String[] arguments) {
        System.out.print(arguments.length + 40);
    }

    private void remember(int n, long value) {
        known.put(n, value);
    }
}
