package java.pitbridge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The static initialisers that have run since the last drain. One runs for whichever test comes
 * first, but what it makes is there for all of them.
 */
public final class Initialisers {
  /** One run of a class's static initialiser, with those that it set off. */
  public static final class Run {
    /** The class's number. */
    public final int holder;

    public final BitSet methods = new BitSet();
    public final BitSet infectedBy = new BitSet();

    /** Null if the initialiser threw. */
    public Class<?> type;

    /** Of the class's static fields as the initialiser left them. */
    public long digest;

    Run(int holder) {
      this.holder = holder;
    }
  }

  /** Nobody asks for the digests of a class loader that serves one trial. */
  public static boolean takesDigests = true;

  /** Whether one is running now, on any thread. */
  static boolean any;

  private static final List<Run> RUNNING = new ArrayList<>();
  private static final List<Run> RUNS = new ArrayList<>();

  private Initialisers() {}

  /** An initialiser that threw counts as running until here. */
  public static synchronized List<Run> drain() {
    List<Run> runs = new ArrayList<>(RUNS);
    RUNS.clear();
    RUNNING.clear();
    any = false;
    return runs;
  }

  static void begin(int holder) {
    synchronized (Initialisers.class) {
      Run run = new Run(holder);
      RUNNING.add(run);
      RUNS.add(run);
      any = true;
    }
    Footprint.noteAgain();
    Recorder.coolDown();
  }

  static void end(Class<?> type, int holder) {
    long digest = takesDigests ? StateDigest.ofStaticFields(type, true) : 0;
    synchronized (Initialisers.class) {
      Run run = null;
      for (Run each : RUNNING) {
        run = each.holder == holder ? each : run;
      }
      if (!RUNNING.remove(run)) {
        // It began on another thread, before the last drain.
        run = new Run(holder);
        RUNS.add(run);
      }
      run.type = type;
      run.digest = digest;
      any = !RUNNING.isEmpty();
    }
  }

  static synchronized void called(int method) {
    for (Run run : RUNNING) {
      run.methods.set(method);
    }
  }

  static synchronized void infectedBy(int mutant) {
    for (Run run : RUNNING) {
      run.infectedBy.set(mutant);
    }
  }
}
