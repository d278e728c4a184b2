package sample;

import java.util.List;
import java.util.Random;

public class Cart {
    static final int BULK_SIZE = 10;
    private int count;
    private int changes;

    void add(int items) {
        requirePositive(items);
        count += items;
        changes++;
    }

    int total() {
        int net = count * 5;
        int discount = 10;
        if (count < BULK_SIZE) {
            return net;
        }
        return net - discount;
    }

    boolean isHeavy() {
        return grams() > 1000;
    }

    private int grams() {
        return count * 7;
    }

    static int parse(String text, List<String> extras) {
        for (String extra : extras) {
            text = text + (extra.length() * 2);
        }
        if (text.isEmpty()) {
            return -1;
        }
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException noNumber) {
            return -2;
        }
    }

    static int lottery(int base) {
        return base + new Random().nextInt(1_000_000);
    }

    static String label(int size) {
        return "<b>\u001b[31m" + (size + 1);
    }

    static long later(long now) {
        return now >= 5_000_000_000L ? 1 : 2;
    }

    int unused() {
        return count;
    }

    private static void requirePositive(int items) {
        if (items < 0) {
            throw new IllegalArgumentException();
        }
    }

    public Cart fuller(Cart other) {
        if (size() >= other.size()) {
            return this;
        }
        return other;
    }

    private int size() {
        return changes;
    }

    public static int lengthOf(Object what) {
        if (what instanceof Cart) {
            return 1;
        }
        return what.toString().length();
    }
}
