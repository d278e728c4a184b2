package pitbridge.worker.minion;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Ends a JVM whose test has had a processor for too long. PIT's own limit can then be long enough
 * for any test that waits, and an endless loop does not have to reach it.
 */
final class BusyWatch extends Thread {
  private static final long PAUSE_MILLIS = 200;

  /** 0 is no limit. */
  private static final long LIMIT_NANOS =
      1_000_000 * Long.parseLong(System.getenv("PITBRIDGE_PROCESSOR_MILLIS"));

  private final long watched = Thread.currentThread().getId();

  private BusyWatch() {
    setDaemon(true);
  }

  static void during(Runnable test) {
    BusyWatch watch = new BusyWatch();
    if (LIMIT_NANOS > 0) {
      watch.start();
    }
    try {
      test.run();
    } finally {
      watch.interrupt();
    }
  }

  @Override
  public void run() {
    try {
      // Most tests have ended by then, and asking for the time is slow at first.
      Thread.sleep(PAUSE_MILLIS);
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      long start = threads.getThreadCpuTime(watched);
      while (threads.getThreadCpuTime(watched) - start < LIMIT_NANOS) {
        Thread.sleep(PAUSE_MILLIS);
      }
      CurrentMutant.note("busy ");
      Runtime.getRuntime().halt(1);
    } catch (InterruptedException testHasEnded) {
      // Nothing is left to watch.
    }
  }
}
