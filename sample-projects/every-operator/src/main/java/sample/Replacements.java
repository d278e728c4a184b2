package sample;

/** Its tests accept the original result and that of PIT's replacement, so any other replacement is killed. */
public final class Replacements {
    public static int remainder(int a, int b) {
        return a % b;
    }

    public static long unsignedShift(long a, int by) {
        return a >>> by;
    }

    public static int exclusiveOr(int a, int b) {
        return a ^ b;
    }

    public static float quotient(float a, float b) {
        return a / b;
    }

    public static double negated(double a) {
        return -a;
    }

    public static int stepped(int a) {
        a += 300;
        return a;
    }

    public static Object[] constants() {
        Object[] values = {127, 40_000L, 2.5f, 1.0};
        return values;
    }

    public static int larger(int a, int b) {
        return Math.max(a, b);
    }
}
