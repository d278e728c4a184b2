package java.pitbridge;

import static java.pitbridge.Operation.divides;
import static java.pitbridge.Operation.mutated;
import static java.pitbridge.Operation.onIntegers;
import static java.pitbridge.Operation.onReals;
import static java.pitbridge.Operation.original;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/** Works out the original's result and the mutant's from the same operands, and compares them. */
final class Infection {
  private Infection() {}

  @DontInline
  static boolean ints(int left, int right, int operations, int mutant) {
    if (LoopGuard.suspects && Operation.compares(original(operations))) {
      LoopGuard.compared(left, right);
    }
    return Recorder.visit(mutant, differ(left, right, operations), left, right);
  }

  @DontInline
  static boolean boundary(int left, int right, int mutant) {
    return Recorder.visit(mutant, left == right, left, right);
  }

  @DontInline
  static boolean longs(long left, long right, int operations, int mutant) {
    return Recorder.visit(mutant, differ(left, right, operations), left, right);
  }

  // Results that are equal as doubles are equal as floats. The reverse may not hold, which is safe.
  @DontInline
  static boolean doubles(double left, double right, int operations, int mutant) {
    return Recorder.visit(mutant, differ(left, right, operations), bits(left), bits(right));
  }

  @ForceInline
  static boolean differ(int left, int right, int operations) {
    return dividesByZero(operations, right)
        || (int) onIntegers(original(operations), left, right, 31)
            != (int) onIntegers(mutated(operations), left, right, 31);
  }

  @ForceInline
  static boolean differ(long left, long right, int operations) {
    return dividesByZero(operations, right)
        || onIntegers(original(operations), left, right, 63)
            != onIntegers(mutated(operations), left, right, 63);
  }

  @ForceInline
  static boolean differ(double left, double right, int operations) {
    double expected = onReals(original(operations), left, right);
    double actual = onReals(mutated(operations), left, right);
    return Double.isNaN(expected) || bits(expected) != bits(actual);
  }

  @ForceInline
  private static boolean dividesByZero(int operations, long right) {
    return right == 0 && (divides(original(operations)) || divides(mutated(operations)));
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
