package java.pitbridge;

import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import jdk.internal.vm.annotation.DontInline;

/**
 * Ends a run that does not end by itself, without ending the JVM.
 *
 * <p>A loop is <em>stuck</em> when one run of it has gone on far too long and its conditions keep
 * comparing the same values. That is a verdict. A run that only makes too many turns in all is
 * <em>slow</em>: it may yet pass, so it has to be timed without probes. The same goes for one that
 * is <em>stalled</em>, and only waits.
 */
public final class LoopGuard {
  public enum State {
    RUNNING,
    STUCK,
    SLOW,
    STALLED
  }

  /** A loop is looked at when all these bits of its count are set. */
  static final int CHECKPOINT = 0xFF;

  private static final int TURNS_PER_CHECK = 1024;
  private static final int HANDOVERS_WHEN_CONTENDED = 16;

  /** What the tests get after the first throw, to tidy up and leave the JVM fit for the next. */
  private static final int TURNS_OF_GRACE = 20_000;

  private static final int TURNS_OF_A_REST = 1_000_000;

  /**
   * A test that has made this many turns runs on with frozen switches, and is counted no further.
   */
  private static final long TURNS_BEFORE_FREEZING = 100_000_000;

  /** Compiling again takes its time, so a short test is spared it wherever turns are not kept. */
  private static final long NANOS_BEFORE_FREEZING = 2_000_000_000;

  private static final long NANOS_FROZEN_WHEN_LATE = 2_000_000_000;

  /** A trial can be late for other reasons, so a loop must be seen to go on by itself. */
  private static final long NANOS_SUSPECTED_WHEN_STUCK = 50_000_000;

  private static final int REPEATS_WHEN_STUCK = 32;
  private static final int VALUES_WHEN_MOVING = 1024;

  // Not atomic: threads may lose counts, which only delays the guard.
  static int countdown = TURNS_PER_CHECK;

  /** Threads that all write the countdown slow each other down, so it rests until the next look. */
  static boolean counts = true;

  private static Thread lastToCheck;
  private static int handovers;
  private static boolean hasGivenGrace;

  /** While a loop is suspected, the conditions in the methods that it calls count as its own. */
  static boolean suspects;

  private static final Set<Integer> SEEN = new HashSet<>();
  private static long counted;
  private static long countedBeforeStretch;
  private static long startOfStretch;
  private static volatile Limit[] ofOneLoop = {};
  private static volatile Limit[] ofAllTurns = {};
  private static volatile State state = State.RUNNING;
  private static BooleanSupplier othersAreIdle;
  private static int calledProgress;
  private static int lastTurns;
  private static int repeats;
  private static long suspectedSince;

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

  /** An Error passes most catch blocks. Where it is caught, a later turn throws it again. */
  private static final class EndlessLoop extends Error {
    private static final long serialVersionUID = 1L;

    EndlessLoop() {
      super("pitbridge ended an endless loop", null, false, false);
    }
  }

  /** Starts counting from zero. A loop may be waiting for a thread, unless {@code idle} says no. */
  public static void arm(Limit[] oneLoop, Limit[] allTurns, BooleanSupplier idle) {
    state = State.RUNNING;
    counted = 0;
    beginStretch();
    counts = true;
    handovers = 0;
    hasGivenGrace = false;
    countdown = TURNS_PER_CHECK;
    othersAreIdle = idle;
    ofOneLoop = oneLoop;
    ofAllTurns = allTurns;
    lastTurns = 0;
    clearSuspicion();
    SEEN.clear();
  }

  public static void disarm() {
    arm(new Limit[0], new Limit[0], null);
  }

  public static long turns() {
    return counted + TURNS_PER_CHECK - countdown;
  }

  public static State state() {
    return state;
  }

  /** Slow loops seldom finish the countdown, so a watching thread asks as well. */
  public static void look() {
    counted += counts ? 0 : TURNS_OF_A_REST;
    handovers = 0;
    counts = true;
    check();
    // No stuck loop shows while the switches are frozen.
    boolean isLate = isPassed(ofOneLoop, Long.MAX_VALUE);
    if (Switches.areFrozen()
        && (state != State.RUNNING || isLate && nanosOfStretch() > NANOS_FROZEN_WHEN_LATE)) {
      beginStretch();
    }
  }

  /** Ends a run from outside. A stalled one is interrupted, which does for the first throw. */
  public static void stop(State reason) {
    hasGivenGrace = reason == State.STALLED;
    countdown = hasGivenGrace ? TURNS_OF_GRACE : 0;
    counts = true;
    state = reason;
  }

  /**
   * Comes before a thread waits without a time limit. A wait for a lock goes on after an interrupt,
   * and the test would then never get to tidy up.
   */
  public static void parks() {
    if (state == State.STALLED && Thread.currentThread() == Recorder.testThread) {
      throw new EndlessLoop();
    }
  }

  /** Makes every further turn throw. */
  public static void endGrace() {
    hasGivenGrace = true;
    countdown = 0;
  }

  /** Of counted turns. Each test begins one. */
  static void beginStretch() {
    Switches.thaw();
    countedBeforeStretch = counted;
    startOfStretch = System.nanoTime();
  }

  private static long nanosOfStretch() {
    return System.nanoTime() - startOfStretch;
  }

  private static void check() {
    if (state == State.RUNNING && isPassed(ofAllTurns, turns())) {
      state = State.SLOW;
      countdown = 0;
    }
  }

  @DontInline
  static void checkTurns() {
    if (state == State.RUNNING) {
      counted += TURNS_PER_CHECK + 1;
      countdown = TURNS_PER_CHECK;
      if (Thread.currentThread() != lastToCheck) {
        lastToCheck = Thread.currentThread();
        counts = ++handovers < HANDOVERS_WHEN_CONTENDED;
      }
      check();
      if (counted - countedBeforeStretch > TURNS_BEFORE_FREEZING
          && !suspects
          && (Recorder.isWatchingAll() || nanosOfStretch() > NANOS_BEFORE_FREEZING)) {
        Switches.freeze(Recorder.settledMutant());
      }
    }
    if (state != State.RUNNING) {
      Switches.thaw();
      countdown = hasGivenGrace ? 0 : TURNS_OF_GRACE;
      hasGivenGrace = true;
      counts = true;
      throw new EndlessLoop();
    }
  }

  static void compared(int left, int right) {
    calledProgress = Probe.progress(left, right, calledProgress);
  }

  @DontInline
  static void checkpoint(int turns, int progress) {
    if (!isPassed(ofOneLoop, turns) || Thread.currentThread() != Recorder.testThread) {
      return;
    }
    if (turns <= lastTurns || lastTurns == 0) {
      // Another run of a loop, so the one before did end.
      suspectedSince = System.nanoTime();
      SEEN.clear();
      repeats = 0;
    }
    lastTurns = turns;
    if (SEEN.size() >= VALUES_WHEN_MOVING) {
      clearSuspicion();
      return;
    }
    suspects = true;
    Recorder.openProbes(true);
    repeats = SEEN.add(progress * 31 + calledProgress) ? 0 : repeats + 1;
    calledProgress = 0;
    boolean isLasting = System.nanoTime() - suspectedSince > NANOS_SUSPECTED_WHEN_STUCK;
    if (isLasting
        && repeats > 0
        && repeats % REPEATS_WHEN_STUCK == 0
        && othersAreIdle.getAsBoolean()) {
      state = State.STUCK;
      checkTurns();
    }
  }

  private static void clearSuspicion() {
    suspects = false;
    repeats = 0;
    Recorder.openProbes(false);
  }

  private static boolean isPassed(Limit[] limits, long turns) {
    for (Limit limit : limits) {
      if (turns > limit.turns && System.nanoTime() - limit.deadline > 0) {
        return true;
      }
    }
    return false;
  }
}
