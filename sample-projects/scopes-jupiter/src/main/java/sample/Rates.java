package sample;

import java.util.HashMap;
import java.util.Map;

final class Rates {
    static final int HOUR = secondsIn(60);
    private static final Map<Integer, Integer> SQUARES = new HashMap<>();
    private static Rates instance;

    static int secondsIn(int minutes) {
        return minutes * 60;
    }

    static int square(int side) {
        return side * side;
    }

    static int cachedSquare(int side) {
        return SQUARES.computeIfAbsent(side, Rates::square);
    }

    static Rates instance() {
        if (instance == null) {
            instance = new Rates();
        }
        return instance;
    }

    static String label(int cents) {
        return String.format("%.2f", cents / 100.0);
    }
}
