package pitbridge.tracer;

import java.util.Arrays;

/**
 * Called with a branch's operands, just before it. Working out the outcome here adds no jump to the
 * project's code, so its stack map frames stay valid.
 */
public final class Branches {
  /** Bits for the orders of two operands in which a jump is taken. */
  public static final int LESS = 1;

  public static final int EQUAL = 2;
  public static final int GREATER = 4;

  private Branches() {}

  /** {@code site} is the outcome in which the jump is not taken, and the next site the other. */
  public static void compare(int left, int right, int jumpsWhen, int site) {
    int order = left < right ? LESS : left == right ? EQUAL : GREATER;
    count((order & jumpsWhen) == 0 ? site : site + 1);
  }

  public static void compare(Object left, Object right, int jumpsWhen, int site) {
    compare(left == right ? 0 : 1, 0, jumpsWhen, site);
  }

  public static void select(int value, int site) {
    count(site + Math.max(0, 1 + Arrays.binarySearch(Sites.get(site).cases, value)));
  }

  static void count(int site) {
    if (CallStack.current().pauses == 0) {
      Execution.current.count(site, 1);
    }
  }
}
