package java.pitbridge;

import java.util.Arrays;

/** Holds which mutant is switched on, and what the probes have seen since the last harvest. */
public final class Recorder {
  public static final int NO_MUTANT = -1;

  /** Values per mutant in a harvest: mutant, visits, infections, operand hash, flags. */
  public static final int FIELDS = 5;

  /** Flag: the instruction ran on another thread than the test's, so the counts may be off. */
  private static final int THREADED = 1;

  /** Flag: the mutant infected code that ran between tests, such as a class's set-up. */
  private static final int INFECTED_SET_UP = 2;

  /** Past this count only a first infection is news, and noting more would slow hot loops. */
  private static final int MOST_VISITS = 5000;

  private static final boolean[] TOUCHED = new boolean[Probe.MUTANTS];
  private static final int[] TOUCHED_IN_ORDER = new int[Probe.MUTANTS];
  private static final int[] VISITS = new int[Probe.MUTANTS];
  private static final int[] INFECTIONS = new int[Probe.MUTANTS];
  private static final int[] OPERAND_HASHES = new int[Probe.MUTANTS];
  private static final int[] FLAGS = new int[Probe.MUTANTS];

  private static int touchedCount;
  private static int active = NO_MUTANT;
  private static boolean watchingAll;
  private static boolean insideTest;
  private static Thread testThread;

  private Recorder() {}

  /** Switches a mutant on, or none, and forgets what was seen before. */
  public static synchronized void begin(int mutant, boolean watchAll) {
    harvest();
    if (watchAll != watchingAll) {
      Arrays.fill(Probe.WATCHED, watchAll);
    }
    if (active != NO_MUTANT) {
      Probe.WATCHED[active] = watchAll;
    }
    if (mutant != NO_MUTANT) {
      Probe.WATCHED[mutant] = true;
    }
    active = mutant;
    watchingAll = watchAll;
    insideTest = false;
    testThread = Thread.currentThread();
  }

  public static void enterTest() {
    insideTest = true;
  }

  /** Ends a test, and gives {@link #FIELDS} values for each mutant that it reached. */
  public static synchronized int[] harvest() {
    int[] seen = new int[touchedCount * FIELDS];
    for (int i = 0; i < touchedCount; i++) {
      int mutant = TOUCHED_IN_ORDER[i];
      seen[i * FIELDS] = mutant;
      seen[i * FIELDS + 1] = VISITS[mutant];
      seen[i * FIELDS + 2] = INFECTIONS[mutant];
      seen[i * FIELDS + 3] = OPERAND_HASHES[mutant];
      seen[i * FIELDS + 4] = FLAGS[mutant];
      VISITS[mutant] = INFECTIONS[mutant] = OPERAND_HASHES[mutant] = FLAGS[mutant] = 0;
      TOUCHED[mutant] = Probe.HOT[mutant] = false;
      Probe.WATCHED[mutant] = watchingAll || mutant == active;
    }
    touchedCount = 0;
    insideTest = false;
    return seen;
  }

  static void reach(int mutant) {
    if (!TOUCHED[mutant]) {
      touch(mutant);
    }
  }

  /** Returns whether the mutant is the one that is switched on. */
  static boolean visit(int mutant, boolean infects, long left, long right) {
    if (!Probe.HOT[mutant] || infects && INFECTIONS[mutant] == 0) {
      note(mutant, infects, left, right);
    }
    return mutant == active;
  }

  private static void note(int mutant, boolean infects, long left, long right) {
    reach(mutant);
    OPERAND_HASHES[mutant] =
        (OPERAND_HASHES[mutant] * 31 + Long.hashCode(left)) * 31 + Long.hashCode(right);
    if (Thread.currentThread() != testThread) {
      FLAGS[mutant] |= THREADED;
    }
    if (infects) {
      INFECTIONS[mutant]++;
      FLAGS[mutant] |= insideTest ? 0 : INFECTED_SET_UP;
    }
    if (++VISITS[mutant] >= MOST_VISITS) {
      Probe.HOT[mutant] = true;
      Probe.WATCHED[mutant] = mutant == active || INFECTIONS[mutant] == 0;
    }
  }

  private static synchronized void touch(int mutant) {
    if (!TOUCHED[mutant]) {
      TOUCHED_IN_ORDER[touchedCount] = mutant;
      touchedCount++;
      TOUCHED[mutant] = true;
    }
  }
}
