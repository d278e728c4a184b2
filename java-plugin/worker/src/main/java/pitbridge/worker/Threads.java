package pitbridge.worker;

import java.util.Arrays;
import java.util.stream.Stream;

/** What the threads of this JVM are doing. */
final class Threads {
  // Pools that the JDK shares, such as virtual threads' carriers, are outside the main group.
  private static final ThreadGroup SYSTEM = Thread.currentThread().getThreadGroup().getParent();

  private Threads() {}

  /** Whether no thread is at work but the given ones, and there is no child process to wait for. */
  static boolean allWaitBut(Thread one, Thread other) {
    return ofTests().noneMatch(each -> each != one && each != other && isAtWork(each))
        && ProcessHandle.current().children().findAny().isEmpty();
  }

  /** Every thread that is made from now on has a higher id. */
  static long latestId() {
    return new Thread("pitbridge-marker").getId();
  }

  /** A thread that waits for a socket looks runnable too, but does so in native code. */
  static boolean anyComputesAfter(long id) {
    return ofTests()
        .filter(each -> each != Thread.currentThread())
        .filter(each -> each.getId() > id && each.getState() == Thread.State.RUNNABLE)
        .map(Thread::getStackTrace)
        .anyMatch(frames -> frames.length > 0 && !frames[0].isNativeMethod());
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
