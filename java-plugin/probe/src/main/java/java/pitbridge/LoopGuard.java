package java.pitbridge;

/** Counts calls and loop turns, and ends a run that makes too many without ending the JVM. */
public final class LoopGuard {
  private static final int TANK = 1024;

  // Not atomic: threads may lose counts, which only delays the guard.
  static int fuel = TANK;
  private static long burnt;
  private static volatile Limit[] limits = {};
  private static volatile boolean tripped;

  private LoopGuard() {}

  /** Passed once both this many turns have been made and this much time has gone by. */
  public static final class Limit {
    private final long turns;
    private final long deadline;

    public Limit(long turns, long nanos) {
      this.turns = turns;
      this.deadline = System.nanoTime() + nanos;
    }
  }

  /**
   * An Error, so that it passes most catch blocks. Where it is caught, the next turn throws it
   * again.
   */
  private static final class EndlessLoop extends Error {
    private static final long serialVersionUID = 1L;

    EndlessLoop() {
      super("pitbridge ended an endless loop", null, false, false);
    }
  }

  /** Starts counting from zero. */
  public static void arm(Limit... newLimits) {
    tripped = false;
    burnt = 0;
    fuel = TANK;
    limits = newLimits;
  }

  public static long turns() {
    return burnt + TANK - fuel;
  }

  public static boolean tripped() {
    return tripped;
  }

  /** Slow loops seldom empty the tank, so a watching thread asks as well. */
  public static void check() {
    for (Limit limit : limits) {
      if (turns() > limit.turns && System.nanoTime() - limit.deadline > 0) {
        tripped = true;
        fuel = 0;
      }
    }
  }

  static void refuel() {
    if (!tripped) {
      burnt += TANK + 1;
      fuel = TANK;
      check();
    }
    if (tripped) {
      fuel = 0;
      throw new EndlessLoop();
    }
  }
}
