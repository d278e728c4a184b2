package sample;

import java.math.BigDecimal;
import java.math.BigInteger;

public final class Arithmetic {
    public static int ints(int a, int b) {
        return (a + b) * (a - b) / b % a;
    }

    public static long longs(long a, long b) {
        return (a + b) * (a - b) / b % a;
    }

    public static float floats(float a, float b) {
        return (a + b) * (a - b) / b % a;
    }

    public static double doubles(double a, double b) {
        return (a + b) * (a - b) / b % a;
    }

    public static int intBits(int a, int b) {
        return ((a & b) << b) ^ ((a | b) >> b) ^ (a >>> b);
    }

    public static long longBits(long a, long b, int by) {
        return ((a & b) << by) ^ ((a | b) >> by) ^ (a >>> by);
    }

    public static BigDecimal decimals(BigDecimal a, BigDecimal b) {
        return a.add(b).negate();
    }

    public static BigInteger integers(BigInteger a, BigInteger b) {
        return a.multiply(b).abs();
    }
}
