package java.pitbridge;

/**
 * The calls that weaving puts into the code under test.
 *
 * <p>Each call that returns a boolean stands before one mutant's instruction and answers whether to
 * run the mutant in its place. It also notes whether the mutant <em>infects</em> this execution:
 * whether it gives another value or takes another branch than the original. The methods are kept
 * short so that the JIT inlines them.
 */
public final class Probe {
  static final int MUTANTS = Integer.getInteger("pitbridge.mutants", 0);
  static final boolean[] WATCHED = new boolean[MUTANTS];

  /** Visited so often in this test that only a first infection would be news. */
  static final boolean[] HOT = new boolean[MUTANTS];

  private Probe() {}

  public static void enter(int method) {
    if (Footprint.NOTED_IN[method] != Footprint.period) {
      Footprint.note(method);
    }
  }

  /** At the start of a method and of a loop's turn. */
  public static void turn() {
    if (--LoopGuard.fuel < 0) {
      LoopGuard.refuel();
    }
  }

  /** At the start of the mutant's basic block, which is where PIT takes it for covered. */
  public static void reach(int mutant) {
    if (WATCHED[mutant]) {
      Recorder.reach(mutant);
    }
  }

  /** For a mutant whose effect cannot be foreseen, and so is taken to infect every execution. */
  public static boolean opaque(int mutant) {
    return WATCHED[mutant] && Recorder.visit(mutant, true, 0, 0);
  }

  /** For a method that has no room for a probe at each mutant. */
  public static void opaqueRange(int first, int last) {
    for (int mutant = first; mutant <= last; mutant++) {
      opaque(mutant);
    }
  }

  public static boolean ints(int left, int right, int operations, int mutant) {
    return WATCHED[mutant] && Infection.ints(left, right, operations, mutant);
  }

  /** A moved boundary, the commonest mutant that never infects, matters only for equal operands. */
  public static boolean boundary(int left, int right, int mutant) {
    return WATCHED[mutant] && Infection.boundary(left, right, mutant);
  }

  public static boolean longs(long left, long right, int operations, int mutant) {
    return WATCHED[mutant] && Infection.longs(left, right, operations, mutant);
  }

  public static boolean floats(float left, float right, int operations, int mutant) {
    return WATCHED[mutant] && Infection.floats(left, right, operations, mutant);
  }

  public static boolean doubles(double left, double right, int operations, int mutant) {
    return WATCHED[mutant] && Infection.doubles(left, right, operations, mutant);
  }

  public static boolean objects(Object left, Object right, int operations, int mutant) {
    return WATCHED[mutant] && Infection.objects(left, right, operations, mutant);
  }
}
