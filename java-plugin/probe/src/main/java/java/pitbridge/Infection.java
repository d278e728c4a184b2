package java.pitbridge;

import static java.pitbridge.Operation.divides;
import static java.pitbridge.Operation.mutated;
import static java.pitbridge.Operation.onIntegers;
import static java.pitbridge.Operation.onReals;
import static java.pitbridge.Operation.original;

/** Works out the original's result and the mutant's from the same operands, and compares them. */
final class Infection {
  private Infection() {}

  static boolean ints(int left, int right, int operations, int mutant) {
    if (LoopGuard.suspects && Operation.compares(original(operations))) {
      LoopGuard.compared(left, right);
    }
    boolean differs =
        dividesByZero(operations, right)
            || (int) onIntegers(original(operations), left, right, 31)
                != (int) onIntegers(mutated(operations), left, right, 31);
    return Recorder.visit(mutant, differs, left, right);
  }

  static boolean boundary(int left, int right, int mutant) {
    return (left == right || !Probe.HOT[mutant])
        && Recorder.visit(mutant, left == right, left, right);
  }

  static boolean longs(long left, long right, int operations, int mutant) {
    boolean differs =
        dividesByZero(operations, right)
            || onIntegers(original(operations), left, right, 63)
                != onIntegers(mutated(operations), left, right, 63);
    return Recorder.visit(mutant, differs, left, right);
  }

  // Results that are equal as doubles are equal as floats. The reverse may not hold, which is safe.
  static boolean floats(float left, float right, int operations, int mutant) {
    return doubles(left, right, operations, mutant);
  }

  static boolean doubles(double left, double right, int operations, int mutant) {
    double expected = onReals(original(operations), left, right);
    double actual = onReals(mutated(operations), left, right);
    boolean differs = Double.isNaN(expected) || bits(expected) != bits(actual);
    return Recorder.visit(mutant, differs, bits(left), bits(right));
  }

  // Only identity is looked at: calling a method of the project's objects could change the test.
  static boolean objects(Object left, Object right, int operations, int mutant) {
    return ints(0, left == right ? 0 : 1, operations, mutant);
  }

  private static boolean dividesByZero(int operations, long right) {
    return right == 0 && (divides(original(operations)) || divides(mutated(operations)));
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
