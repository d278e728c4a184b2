package java.pitbridge;

import jdk.internal.vm.annotation.ForceInline;

/** What an instruction does with its two operands, apart from their type. */
public final class Operation {
  public static final int EQUAL = 0;
  public static final int NOT_EQUAL = 1;
  public static final int LESS = 2;
  public static final int GREATER_OR_EQUAL = 3;
  public static final int GREATER = 4;
  public static final int LESS_OR_EQUAL = 5;
  public static final int ALWAYS = 6;
  public static final int NEVER = 7;
  public static final int ADD = 8;
  public static final int SUBTRACT = 9;
  public static final int MULTIPLY = 10;
  public static final int DIVIDE = 11;
  public static final int REMAINDER = 12;
  public static final int AND = 13;
  public static final int OR = 14;
  public static final int XOR = 15;
  public static final int SHIFT_LEFT = 16;
  public static final int SHIFT_RIGHT = 17;
  public static final int SHIFT_RIGHT_UNSIGNED = 18;
  public static final int LEFT = 19;
  public static final int RIGHT = 20;

  private Operation() {}

  /** The original's operation and the mutant's, as one constant. */
  public static int pair(int original, int mutated) {
    return original << 8 | mutated;
  }

  @ForceInline
  static int original(int pair) {
    return pair >> 8;
  }

  @ForceInline
  static int mutated(int pair) {
    return pair & 0xFF;
  }

  static boolean compares(int operation) {
    return operation <= LESS_OR_EQUAL;
  }

  @ForceInline
  static boolean divides(int operation) {
    return operation == DIVIDE || operation == REMAINDER;
  }

  /** A comparison gives 1 or 0. {@code shiftMask} is 31 for ints and 63 for longs. */
  @ForceInline
  static long onIntegers(int operation, long left, long right, int shiftMask) {
    switch (operation) {
      case EQUAL:
        return left == right ? 1 : 0;
      case NOT_EQUAL:
        return left != right ? 1 : 0;
      case LESS:
        return left < right ? 1 : 0;
      case GREATER_OR_EQUAL:
        return left >= right ? 1 : 0;
      case GREATER:
        return left > right ? 1 : 0;
      case LESS_OR_EQUAL:
        return left <= right ? 1 : 0;
      case ALWAYS:
        return 1;
      case NEVER:
        return 0;
      case ADD:
        return left + right;
      case SUBTRACT:
        return left - right;
      case MULTIPLY:
        return left * right;
      case DIVIDE:
        return left / right;
      case REMAINDER:
        return left % right;
      case AND:
        return left & right;
      case OR:
        return left | right;
      case XOR:
        return left ^ right;
      case SHIFT_LEFT:
        return left << (right & shiftMask);
      case SHIFT_RIGHT:
        return left >> (right & shiftMask);
      case SHIFT_RIGHT_UNSIGNED:
        return (left & -1L >>> 63 - shiftMask) >>> (right & shiftMask);
      case LEFT:
        return left;
      default:
        return right;
    }
  }

  @ForceInline
  static double onReals(int operation, double left, double right) {
    switch (operation) {
      case ADD:
        return left + right;
      case SUBTRACT:
        return left - right;
      case MULTIPLY:
        return left * right;
      case DIVIDE:
        return left / right;
      case REMAINDER:
        return left % right;
      case LEFT:
        return left;
      default:
        return right;
    }
  }
}
