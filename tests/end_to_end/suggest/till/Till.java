package sample;

import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

public class Till {
    private final IntConsumer printer;
    private int sales;
    private boolean isClosed;

    public Till(IntConsumer printer) {
        this.printer = printer;
    }

    public int price(int count) {
        requirePositive(count);
        sales++;
        printer.accept(count);
        return count >= 10 ? count * 4 : count * 5;
    }

    public void close() {
        isClosed = true;
    }

    public int drawer() {
        requireOpen();
        return Math.max(100, fee(2));
    }

    int fee(int count) {
        return count + 3;
    }

    public int getSales() {
        return sales;
    }

    @Override
    public int hashCode() {
        return 31;
    }

    public static String stamp() {
        return "on " + LocalDate.now();
    }

    public static String coins() {
        Set<String> names = new HashSet<>(List.of("penny", "pound", "crown"));
        return String.join("/", names);
    }

    public static String money(double amount) {
        return String.format("%.2f", amount);
    }

    public static String quote(String text) {
        return "\"" + text + "\\u0022\né";
    }

    public static String size(String code) {
        return Integer.parseInt(code.split("-")[1]) > 57 ? "large" : "small";
    }

    public static int bulky(int[] weights) {
        return weights[0] > 31 ? 1 : 0;
    }

    public static Map<String, Integer> change(int paid) {
        return Map.of("due", paid - 4);
    }

    public static int atLeastOne(int count) {
        return count < 1 ? 1 : count;
    }

    // pitbridge: accept only for debugging
    public static int trace(int count) {
        return count + 1;
    }

    private void requireOpen() {
        if (isClosed) {
            throw new IllegalStateException("closed");
        }
    }

    private static void requirePositive(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("no items");
        }
    }
}
