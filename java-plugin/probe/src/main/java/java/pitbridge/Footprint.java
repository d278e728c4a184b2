package java.pitbridge;

import java.util.BitSet;
import jdk.internal.vm.annotation.DontInline;

/** Which methods of the project and its tests have run since the last drain. */
public final class Footprint {
  /** A method is noted once in each period, so that calling it again costs one comparison. */
  static final int[] NOTED_IN = new int[Integer.getInteger("pitbridge.methods", 0)];

  static int period = 1;

  private static BitSet entered = new BitSet();

  private Footprint() {}

  public static synchronized BitSet drain() {
    BitSet methods = entered;
    entered = new BitSet();
    period++;
    return methods;
  }

  static synchronized void noteAgain() {
    period++;
  }

  @DontInline
  static void note(int method) {
    synchronized (Footprint.class) {
      NOTED_IN[method] = period;
      entered.set(method);
    }
    if (Initialisers.any) {
      Initialisers.called(method);
    }
  }
}
