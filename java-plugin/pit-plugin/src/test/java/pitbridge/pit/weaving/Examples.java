package pitbridge.pit.weaving;

import java.util.Iterator;

/** Code for the weaver's tests to weave. */
public final class Examples {
  private Examples() {}

  public static final class Arithmetic {
    static final int BASE = scaled(2);

    private Arithmetic() {}

    static int scaled(int x) {
      return x * 3;
    }

    public static Object of(int x) {
      StringBuilder text = new StringBuilder(x > BASE ? "large" : "small");
      try {
        text.append(100 / x).append((long) x << 3).append(x * 0.5 < 2.0);
      } finally {
        text.append(-x);
      }
      switch (x % 3) {
        case 0:
          return text.toString();
        case 1:
          return text.reverse().toString();
        default:
          return x >= 5 ? null : text.length();
      }
    }
  }

  public static final class Loops {
    private Loops() {}

    public static void stuck(int limit) {
      long position = 0;
      int turns = 0;
      while (position < limit) {
        turns++;
      }
    }

    public static void counting(int limit) {
      double position = 0;
      while (position < limit) {
        position++;
      }
    }

    public static void manyShortRuns(int limit) {
      for (int run = 0; run < limit; run++) {
        for (int turn = 0; turn < 600; turn++) {
          Thread.currentThread();
        }
      }
    }

    public static void countingInACall(int limit) {
      for (Iterator<Object> each = new Range(limit); each.hasNext(); ) {
        each.next();
      }
    }
  }

  static final class Range implements Iterator<Object> {
    private int left;

    Range(int size) {
      left = size;
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public Object next() {
      return left--;
    }
  }
}
