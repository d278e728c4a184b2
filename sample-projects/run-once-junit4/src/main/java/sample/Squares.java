package sample;

import java.util.HashMap;
import java.util.Map;

public final class Squares {
    private static final Map<Integer, Integer> CACHE = new HashMap<>();

    public static int of(int number) {
        return CACHE.computeIfAbsent(number, Squares::compute);
    }

    private static int compute(int number) {
        return number * number;
    }
}
