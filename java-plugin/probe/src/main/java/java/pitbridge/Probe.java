package java.pitbridge;

import jdk.internal.vm.annotation.ForceInline;

/**
 * The calls that weaving puts into the project's classes and its tests.
 *
 * <p>Each call that returns a boolean stands before one mutant's instruction and answers whether to
 * run the mutant in its place. It also notes whether the mutant <em>infects</em> this execution:
 * whether it gives another value or takes another branch than the original.
 */
public final class Probe {
  static final int MUTANTS = Integer.getInteger("pitbridge.mutants", 0);

  /** Visited so often in this test that only a first infection would be news. */
  static final boolean[] HOT = new boolean[MUTANTS];

  private Probe() {}

  @ForceInline
  public static void enter(int method) {
    if (Footprint.NOTED_IN[method] != Footprint.period) {
      Footprint.note(method);
    }
  }

  /** At the start of a method, and of a turn of a loop that has no counter. */
  @ForceInline
  public static void turn() {
    if (!Switches.areFrozen() && LoopGuard.counts && --LoopGuard.countdown < 0) {
      LoopGuard.checkTurns();
    }
  }

  /**
   * At the start of a loop's turn. Returns the new count of this run's turns. {@code progress} is a
   * hash of what the loop's conditions compared in the turn before.
   */
  @ForceInline
  public static int loop(int turns, int progress) {
    if (Switches.areFrozen()) {
      return turns;
    }
    turn();
    if ((turns & LoopGuard.CHECKPOINT) == LoopGuard.CHECKPOINT) {
      LoopGuard.checkpoint(turns, progress);
    }
    return turns + 1;
  }

  @ForceInline
  public static int progress(int left, int right, int progress) {
    return Switches.areFrozen() ? 0 : (progress * 31 + left) * 31 + right;
  }

  @ForceInline
  public static int progress(long left, long right, int progress) {
    return progress(Long.hashCode(left), Long.hashCode(right), progress);
  }

  @ForceInline
  public static int progress(float left, float right, int progress) {
    return progress(Float.floatToRawIntBits(left), Float.floatToRawIntBits(right), progress);
  }

  @ForceInline
  public static int progress(double left, double right, int progress) {
    return progress(Double.doubleToRawLongBits(left), Double.doubleToRawLongBits(right), progress);
  }

  /** At the start of a static initialiser. */
  public static void initialising(int holder) {
    Initialisers.begin(holder);
  }

  /** Where a static initialiser returns. */
  public static void initialised(Class<?> type, int holder) {
    Initialisers.end(type, holder);
  }

  /** At the start of the mutant's basic block, which is where PIT takes it for covered. */
  @ForceInline
  public static void reach(int mutant) {
    if (Switches.isOn(mutant)) {
      Recorder.reach(mutant);
    }
  }

  /** For a mutant whose effect cannot be foreseen, and so is taken to infect every execution. */
  @ForceInline
  public static boolean opaque(int mutant) {
    return Switches.isOn(mutant)
        && (Switches.isSettled(mutant) || Recorder.visit(mutant, true, 0, 0));
  }

  /** For a method that has no room for a probe at each mutant. */
  public static void opaqueRange(int first, int last) {
    for (int mutant = first; mutant <= last; mutant++) {
      opaque(mutant);
    }
  }

  @ForceInline
  public static boolean ints(int left, int right, int operations, int mutant) {
    return Switches.isOn(mutant)
        && (Switches.isSettled(mutant)
            || (!isIdle(mutant) || Infection.differ(left, right, operations))
                && Infection.ints(left, right, operations, mutant));
  }

  /** A moved boundary, the commonest mutant that never infects, matters only for equal operands. */
  @ForceInline
  public static boolean boundary(int left, int right, int mutant) {
    return Switches.isOn(mutant)
        && (Switches.isSettled(mutant)
            || (left == right || !HOT[mutant]) && Infection.boundary(left, right, mutant));
  }

  @ForceInline
  public static boolean longs(long left, long right, int operations, int mutant) {
    return Switches.isOn(mutant)
        && (Switches.isSettled(mutant)
            || (!isIdle(mutant) || Infection.differ(left, right, operations))
                && Infection.longs(left, right, operations, mutant));
  }

  @ForceInline
  public static boolean floats(float left, float right, int operations, int mutant) {
    return Switches.isOn(mutant)
        && (Switches.isSettled(mutant)
            || (!isIdle(mutant) || Infection.differ(left, right, operations))
                && Infection.doubles(left, right, operations, mutant));
  }

  @ForceInline
  public static boolean doubles(double left, double right, int operations, int mutant) {
    return Switches.isOn(mutant)
        && (Switches.isSettled(mutant)
            || (!isIdle(mutant) || Infection.differ(left, right, operations))
                && Infection.doubles(left, right, operations, mutant));
  }

  /**
   * Only identity is looked at: calling a method of the project's objects could change the test.
   */
  @ForceInline
  public static boolean objects(Object left, Object right, int operations, int mutant) {
    return ints(0, left == right ? 0 : 1, operations, mutant);
  }

  /**
   * Whether a visit that does not infect can be passed over, since the original then does what the
   * mutant would. Only frozen code is worth the room that this comparison takes.
   */
  @ForceInline
  private static boolean isIdle(int mutant) {
    return Switches.areFrozen() && HOT[mutant];
  }
}
