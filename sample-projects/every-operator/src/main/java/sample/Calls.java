package sample;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;

public final class Calls {
    public static String tidy(String text) {
        return text.trim().concat("!");
    }

    /** The branch lies between {@code new} and its constructor, where the stack holds an uninitialised object. */
    public static Object build(boolean empty) {
        return new StringBuilder(empty ? "" : "full");
    }

    /** A removed call still evaluates its arguments. */
    public static void fill(long[] values, LongSupplier source) {
        Arrays.fill(values, source.getAsLong());
    }

    public static IntUnaryOperator adder(int step) {
        return value -> value + step;
    }

    /** The compiler copies the finally block, and PIT joins the copies into one mutant. */
    public static int divideThenClose(int a, int b, Runnable close) {
        try {
            return a / b;
        } finally {
            close.run();
        }
    }

    public static String parseOrExplain(String text) {
        try {
            Integer.parseInt(text);
            return "number";
        } catch (NumberFormatException e) {
            return "word";
        }
    }

    public static void locked(Object lock, Runnable task) {
        synchronized (lock) {
            task.run();
        }
    }
}
