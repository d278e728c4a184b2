package java.pitbridge;

import jdk.internal.vm.annotation.ForceInline;

/**
 * The only probes in a clean JVM: one before each member of its pool. They have the signatures of
 * {@link Probe}'s, and note no more than that a member has taken effect in the present test.
 *
 * <p>A member comes on only where it differs from the original. One that is only observed has the
 * complement of its number, and never comes on.
 */
public final class Members {
  private Members() {}

  @ForceInline
  public static boolean opaque(int mutant) {
    Recorder.tookEffect(mutant < 0 ? ~mutant : mutant);
    return mutant >= 0;
  }

  @ForceInline
  public static boolean boundary(int left, int right, int mutant) {
    return left == right && opaque(mutant);
  }

  @ForceInline
  public static boolean ints(int left, int right, int operations, int mutant) {
    return Infection.differ(left, right, operations) && opaque(mutant);
  }

  @ForceInline
  public static boolean longs(long left, long right, int operations, int mutant) {
    return Infection.differ(left, right, operations) && opaque(mutant);
  }

  @ForceInline
  public static boolean floats(float left, float right, int operations, int mutant) {
    return Infection.differ(left, right, operations) && opaque(mutant);
  }

  @ForceInline
  public static boolean doubles(double left, double right, int operations, int mutant) {
    return Infection.differ(left, right, operations) && opaque(mutant);
  }

  @ForceInline
  public static boolean objects(Object left, Object right, int operations, int mutant) {
    return ints(0, left == right ? 0 : 1, operations, mutant);
  }
}
