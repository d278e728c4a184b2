package sample;

import java.io.IOException;
import java.util.*;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Source whose instructions are hard to tell apart. Every public method takes two ints. */
public class Tricky {
    private static final int FOLDED = 2 * 3;
    private int count = Log.note(1) + 1;

    public static boolean severalOnALine(int a, int b) {
        return a < b && !(a > 0) || !isOdd(b) && a != b;
    }

    public static int overSeveralLines(int a, int b) {
        if (a > 0
                // ünïcödé 😀 in a comment, and a < b
                && b > 0
                || a + b
                        < -1) {
            return Log.note(a)
                    * Log.note(b);
        }
        return a >= b ? a > 1 ? a-b : a+-b : -a;
    }

    public static String concatenation(int a, int b) {
        String text = "😀" + a + (a + b);
        text += a - b;
        return a + b + text + text.length() + FOLDED * 2 + (Log.LIMIT + 1) * a;
    }

    public static int lambdas(int a, int b) {
        IntBinaryOperator sum = (x, y) -> x + y, other = (x, y) -> x + y + a;
        IntConsumer say = x -> Log.say(x);
        say.accept(a);
        return sum.applyAsInt(a, b) * other.applyAsInt(b, b);
    }

    public static List<String> inference(int a, int b) {
        return Stream.of(a, b).filter(x -> x > 0).map(x -> "n" + x).collect(Collectors.toList());
    }

    public static int finallyCopies(int a, int b) {
        try {
            if (a > 0) return a / b;
            Log.risky(b);
        } catch (IOException refused) {
            return 7;
        } finally {
            Log.say(a - b);
        }
        return 1;
    }

    public static int switches(int a, int b) {
        switch (a > 0 ? "up" : "down") {
            case "up":
                if (b > 0) Log.say("both"); else Log.say("one");
                break;
            default:
                b++;
        }
        return switch (a) {
            case 1 -> b + 1;
            case 2 -> { Log.say(b); yield b > 1 ? 3 : 4; }
            default -> b % 2;
        };
    }

    public static long loops(int a, int b) {
        long total = 0;
        for (int i = 0; Log.note(i) < a; i++) { total++; Log.say(i); }
        for (int each : new int[] {a, b}) if (each > 0) total += each;
        do { b -= 2; Log.say(b); } while (Log.note(b) > 0);
        return total;
    }

    public static int bits(int a, int b) {
        return a & b | a ^ ~b & a << 1;
    }

    public static boolean notANumber(int a, int b) {
        return (double) a / b < 1;
    }

    public static int patterns(int a, int b) {
        Object value = a > 0 ? "text" : List.of(b);
        return value instanceof String text && text.length() > b ? 1 : 2;
    }

    public static int constantConditions(int a, int b) {
        if (Log.DEBUG) Log.say("never");
        return !Log.DEBUG && a > b ? 1 : 2;
    }

    public static int innerClasses(int a, int b) {
        Tricky outer = new Tricky();
        Runnable bump = new Runnable() { public void run() { outer.count++; } };
        bump.run();
        return outer.count + a;
    }

    public static int deadCode(int a, int b) {
        Integer boxed = a > 1 ? null : Integer.valueOf(b);
        return Log.DEBUG ? a + 1 : Log.note(unboxed(boxed)) + Log.note(b);
    }

    public static int effects(int a, int b) {
        Object[] stack = {"text", 1};
        int top = 2;
        var unused = stack[--top] instanceof String ? 1 : 2;
        if (a > b) return(top + unused);
        return Log.box(a, Thread.State.NEW).value;
    }

    public static Object targetTypes(int a, int b) {
        Map<Integer, List<String>> lists = new TreeMap<>();
        lists.computeIfAbsent(a, key -> new ArrayList<>()).addAll(List.of("three", "" + b));
        lists.get(a).sort(Comparator.comparing(text -> text.length()));
        return lists.toString() + isSet(Map.of(1, false), b);
    }

    private static int unboxed(Integer value) { return value; }

    private static Boolean isSet(Map<Integer, Boolean> flags, int key) { return flags.get(key); }

    private static boolean isOdd(int a) { return a % 2 != 0; }
}
