package pitbridge.tracer;

import java.lang.reflect.Method;
import java.util.Map;

/** Tells from a probe's arguments whether its mutant infects, by asking the probe's own code. */
final class Operands {
  private static final Map<Class<?>, Method> DIFFER =
      Map.of(
          Integer.class, differ(int.class),
          Long.class, differ(long.class),
          Float.class, differ(double.class),
          Double.class, differ(double.class));

  /** As Operation.java numbers it. The comparisons come before it. */
  private static final int NEVER = 7;

  private Operands() {}

  /**
   * A probe is given its mutant alone; or two operands before it, for a boundary; or two operands
   * and the operations. WatchWeaver makes those a Long where the operands are objects.
   */
  static boolean infect(Object[] probed) {
    if (probed.length == 1) {
      return true;
    } else if (probed.length == 3) {
      return probed[0].equals(probed[1]);
    }
    try {
      if (probed[2] instanceof Integer) {
        return (Boolean)
            DIFFER.get(probed[0].getClass()).invoke(null, probed[0], probed[1], probed[2]);
      }
      int operations = ((Long) probed[2]).intValue();
      return (Boolean)
          DIFFER.get(Integer.class).invoke(null, 0, probed[0] == probed[1] ? 0 : 1, operations);
    } catch (ReflectiveOperationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /**
   * Whether the original's conditional jump is taken: it is, if a jump never taken would differ.
   */
  static boolean jump(Object[] probed) {
    if (probed.length != 4) {
      return false;
    }
    Object[] againstNever = probed.clone();
    int operations = ((Number) probed[2]).intValue() & ~0xFF | NEVER;
    againstNever[2] = probed[2] instanceof Long ? (Object) (long) operations : (Object) operations;
    return operations >> 8 < NEVER && infect(againstNever);
  }

  private static Method differ(Class<?> operand) {
    try {
      Method method =
          Class.forName("java.pitbridge.Infection")
              .getDeclaredMethod("differ", operand, operand, int.class);
      method.setAccessible(true);
      return method;
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException(missing);
    }
  }
}
