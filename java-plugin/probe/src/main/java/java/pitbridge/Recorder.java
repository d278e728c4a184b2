package java.pitbridge;

import java.util.function.IntConsumer;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/** Holds which mutant is switched on, and what the probes have seen since the last drain. */
public final class Recorder {
  public static final int NO_MUTANT = -1;

  /** Values per mutant in a drain: mutant, visits, infections, operand hash, flags. */
  public static final int FIELDS = 5;

  /** Flag: the instruction ran on another thread than the test's, so the counts may be off. */
  private static final int THREADED = 1;

  /** Past this count only a first infection is news, and noting more would slow hot loops. */
  private static final int MOST_VISITS = Integer.getInteger("pitbridge.mostVisits", 1);

  private static final boolean[] TOUCHED = new boolean[Probe.MUTANTS];
  private static final int[] TOUCHED_IN_ORDER = new int[Probe.MUTANTS];
  private static final int[] VISITS = new int[Probe.MUTANTS];
  private static final int[] INFECTIONS = new int[Probe.MUTANTS];
  private static final int[] OPERAND_HASHES = new int[Probe.MUTANTS];
  private static final int[] FLAGS = new int[Probe.MUTANTS];

  private static int touchedCount;
  private static int active = NO_MUTANT;
  private static boolean watchingAll;
  private static boolean probesAreOpen;
  private static IntConsumer onFirstReach;

  static Thread testThread;

  private Recorder() {}

  /** Switches a mutant on, or none, and forgets what was seen before. */
  public static synchronized void begin(int mutant, boolean watchAll) {
    drain();
    if (watchAll != watchingAll || probesAreOpen) {
      for (int each = 0; each < Probe.MUTANTS; each++) {
        Switches.set(each, watchAll);
      }
    }
    if (active != NO_MUTANT) {
      Switches.set(active, watchAll);
    }
    if (mutant != NO_MUTANT) {
      Switches.set(mutant, true);
    }
    active = mutant;
    watchingAll = watchAll;
    probesAreOpen = false;
    testThread = Thread.currentThread();
  }

  /** For a JVM that a test started, which may be killed before anyone can drain it. */
  public static synchronized void reportTo(IntConsumer listener) {
    onFirstReach = listener;
  }

  /** Notes a mutant that a JVM started by the test has reached. */
  public static synchronized void reachedElsewhere(int mutant) {
    touch(mutant);
    VISITS[mutant]++;
    INFECTIONS[mutant]++;
    FLAGS[mutant] |= THREADED;
  }

  /** For a member of a pool, of which only the first effect in each test is news. */
  @ForceInline
  static void tookEffect(int mutant) {
    if (!TOUCHED[mutant]) {
      touch(mutant);
      INFECTIONS[mutant] = 1;
    }
  }

  /** Gives {@link #FIELDS} values for each mutant that was reached since the last drain. */
  public static synchronized int[] drain() {
    LoopGuard.beginStretch();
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
      Switches.set(mutant, isRecorded(mutant));
    }
    touchedCount = 0;
    return seen;
  }

  /** Adds one mutant's values in a later drain to those in an earlier one. */
  public static void merge(int[] later, int from, int[] earlier, int to) {
    earlier[to + 1] += later[from + 1];
    earlier[to + 2] += later[from + 2];
    earlier[to + 3] = earlier[to + 3] * 31 + later[from + 3];
    earlier[to + 4] |= later[from + 4];
  }

  /** Makes hot probes look again, since an infection in a new initialiser would be news. */
  static synchronized void coolDown() {
    Switches.unsettle();
    for (int i = 0; i < touchedCount; i++) {
      Probe.HOT[TOUCHED_IN_ORDER[i]] = false;
      Switches.set(TOUCHED_IN_ORDER[i], true);
    }
  }

  /** Lets {@link LoopGuard} see every condition's operands. Nothing more is recorded. */
  static synchronized void openProbes(boolean open) {
    if (!watchingAll && open != probesAreOpen) {
      probesAreOpen = open;
      for (int mutant = 0; mutant < Probe.MUTANTS; mutant++) {
        Switches.set(mutant, open || mutant == active);
      }
    }
  }

  /** The mutant that is on, if no further visit to it would be news. */
  static int settledMutant() {
    boolean isKnown = active != NO_MUTANT && Probe.HOT[active] && INFECTIONS[active] > 0;
    return isKnown && !Initialisers.any ? active : NO_MUTANT;
  }

  static boolean isWatchingAll() {
    return watchingAll;
  }

  static void reach(int mutant) {
    if (!TOUCHED[mutant] && isRecorded(mutant)) {
      touch(mutant);
    }
  }

  /** Returns whether the mutant is the one that is switched on. */
  static boolean visit(int mutant, boolean infects, long left, long right) {
    boolean isNews = !Probe.HOT[mutant] || infects && (INFECTIONS[mutant] == 0 || Initialisers.any);
    if (isNews && isRecorded(mutant)) {
      note(mutant, infects, left, right);
    }
    return mutant == active;
  }

  private static boolean isRecorded(int mutant) {
    return watchingAll || mutant == active;
  }

  @DontInline
  private static void note(int mutant, boolean infects, long left, long right) {
    reach(mutant);
    OPERAND_HASHES[mutant] =
        (OPERAND_HASHES[mutant] * 31 + Long.hashCode(left)) * 31 + Long.hashCode(right);
    if (Thread.currentThread() != testThread) {
      FLAGS[mutant] |= THREADED;
    }
    if (infects) {
      INFECTIONS[mutant]++;
      if (Initialisers.any) {
        Initialisers.infectedBy(mutant);
      }
    }
    if (++VISITS[mutant] >= MOST_VISITS) {
      Probe.HOT[mutant] = true;
      Switches.set(
          mutant, mutant == active || INFECTIONS[mutant] == 0 || Initialisers.any && !infects);
    }
  }

  private static synchronized void touch(int mutant) {
    if (!TOUCHED[mutant]) {
      TOUCHED_IN_ORDER[touchedCount] = mutant;
      touchedCount++;
      TOUCHED[mutant] = true;
      if (onFirstReach != null) {
        onFirstReach.accept(mutant);
      }
    }
  }
}
