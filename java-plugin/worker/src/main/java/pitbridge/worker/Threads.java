package pitbridge.worker;

import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the threads of this JVM are doing. */
final class Threads {
  // Pools that the JDK shares, such as virtual threads' carriers, are outside the main group.
  private static final ThreadGroup SYSTEM = Thread.currentThread().getThreadGroup().getParent();

  private static final int LOOKS_TO_BE_SURE = 20;
  private static final long NANOS_BETWEEN_LOOKS = 10_000_000;

  private Threads() {}

  /**
   * Whether no thread is at work but the given ones, and there is no child process to wait for.
   *
   * <p>Earlier tests leave idle pools and servers behind. So a thread that {@code isLeftOver} is at
   * work only if it computes, or is inside one of the project's {@code classes}.
   */
  static boolean allWaitBut(
      Thread one, Thread other, Predicate<Thread> isLeftOver, Collection<String> classes) {
    return ofTests()
            .filter(each -> each != one && each != other && isAtWork(each))
            .allMatch(each -> isLeftOver.test(each) && !computes(each) && !isInside(each, classes))
        && ProcessHandle.current().children().findAny().isEmpty();
  }

  /** Every thread that is made from now on has a higher id. */
  static long latestId() {
    return new Thread("pitbridge-marker").getId();
  }

  static boolean anyComputesAfter(long id) {
    return ofTests()
        .anyMatch(each -> each != Thread.currentThread() && each.getId() > id && computes(each));
  }

  /**
   * A server's threads have some work now and then. One that a mutant has let loose never rests.
   */
  static boolean anyKeepsComputingAfter(long id) {
    for (int look = 0; look < LOOKS_TO_BE_SURE; look++) {
      if (!anyComputesAfter(id)) {
        return false;
      }
      LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
    }
    return true;
  }

  /** A thread that waits for a socket looks runnable too, but does so in native code. */
  private static boolean computes(Thread thread) {
    return thread.getState() == Thread.State.RUNNABLE
        && Arrays.stream(thread.getStackTrace()).limit(1).anyMatch(top -> !top.isNativeMethod());
  }

  private static boolean isInside(Thread thread, Collection<String> classes) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(frame -> classes.contains(frame.getClassName()));
  }

  private static boolean isAtWork(Thread thread) {
    // Idle pools and pitbridge's own threads wait with a time limit, and are daemons.
    Thread.State state = thread.getState();
    return state == Thread.State.RUNNABLE
        || state == Thread.State.TIMED_WAITING && !thread.isDaemon();
  }

  /** Without the JVM's own threads, which look runnable while they idle. */
  private static Stream<Thread> ofTests() {
    Thread[] threads = new Thread[SYSTEM.activeCount() * 2];
    return Arrays.stream(threads, 0, SYSTEM.enumerate(threads))
        .filter(each -> each.getThreadGroup() != SYSTEM);
  }
}
