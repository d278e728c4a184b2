package java.pitbridge;

import java.util.BitSet;

/** Which of the project's methods have run since the last harvest. A verdict depends on those. */
public final class Footprint {
  /** A method is noted once in each period, so that calling it again costs one comparison. */
  static final int[] NOTED_IN = new int[Integer.getInteger("pitbridge.methods", 0)];

  static int period = 1;

  private static final BitSet ENTERED = new BitSet();
  private static final BitSet INITIALISING = new BitSet();
  private static boolean watchesInitialisers;
  private static boolean initialiserMayRun;

  private Footprint() {}

  public static synchronized void begin(boolean watchInitialisers) {
    harvest();
    watchesInitialisers = watchInitialisers;
  }

  /** Looking at the stack is slow, so it is done only once a class of the project has loaded. */
  public static synchronized void classLoaded() {
    initialiserMayRun = watchesInitialisers;
    period++;
  }

  /** Two sets of bits: the methods that ran, and those of them that a static initialiser called. */
  public static synchronized byte[][] harvest() {
    byte[][] sets = {ENTERED.toByteArray(), INITIALISING.toByteArray()};
    ENTERED.clear();
    INITIALISING.clear();
    initialiserMayRun = false;
    period++;
    return sets;
  }

  static synchronized void note(int method) {
    NOTED_IN[method] = period;
    ENTERED.set(method);
    if (initialiserMayRun && !INITIALISING.get(method)) {
      for (StackTraceElement frame : new Throwable().getStackTrace()) {
        if (frame.getMethodName().equals("<clinit>")) {
          INITIALISING.set(method);
        }
      }
    }
  }
}
