package java.pitbridge;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Arrays;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;

/**
 * Which probes are off. Even those slow a hot loop down, so during a long computation the switches
 * are <em>frozen</em>: the JIT then compiles the code again, without those probes and without
 * counting turns. While they are frozen, a probe may be switched off but not on.
 */
final class Switches {
  private static final byte THAWED = 1;
  private static final byte FROZEN = 2;

  private static final boolean[] IS_OFF = new boolean[Probe.MUTANTS];
  @Stable private static final boolean[] STAYS_OFF = IS_OFF;
  @Stable private static byte mode;

  /** While they are frozen: the mutant that is on, if its probe has nothing more to note. */
  @Stable private static int settled;

  /** The same as the mode, for code that must never have an old one compiled in. */
  private static volatile boolean isFrozen;

  static {
    Arrays.fill(IS_OFF, true);
    mode = THAWED;
  }

  private Switches() {}

  @ForceInline
  static boolean isOn(int mutant) {
    return !(mode == FROZEN ? STAYS_OFF[mutant] : IS_OFF[mutant]);
  }

  @ForceInline
  static boolean isSettled(int mutant) {
    return mode == FROZEN && mutant == settled;
  }

  @ForceInline
  static boolean areFrozen() {
    return mode == FROZEN;
  }

  static void set(int mutant, boolean on) {
    if (on && isFrozen && IS_OFF[mutant]) {
      thaw();
    }
    IS_OFF[mutant] = !on;
  }

  /** For when the settled mutant may have something to note again. */
  static synchronized void unsettle() {
    if (settled != Recorder.NO_MUTANT) {
      thaw();
    }
  }

  static synchronized void freeze(int settledMutant) {
    Instrumentation instrumentation = Agent.instrumentation;
    if (!isFrozen && instrumentation != null && instrumentation.isRetransformClassesSupported()) {
      settled = settledMutant;
      change(FROZEN);
    }
  }

  static synchronized void thaw() {
    change(THAWED);
  }

  /** Loading this class's code again throws away all compiled code that has the old mode in it. */
  private static void change(byte next) {
    try {
      if (isFrozen != (next == FROZEN)) {
        isFrozen = next == FROZEN;
        mode = next;
        Agent.instrumentation.retransformClasses(Switches.class);
      }
    } catch (UnmodifiableClassException | RuntimeException | Error stillCompiled) {
      // A mutant might not come on, and no verdict may rest on that.
      Runtime.getRuntime().halt(1);
    }
  }
}
