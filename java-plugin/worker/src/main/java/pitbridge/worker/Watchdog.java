package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;

/**
 * Reports a trial that has hung: no thread has run or slept for all of its wait limit, and there is
 * no child process to wait for. A slow trial gets the longer limit that pitbridge keeps itself.
 */
final class Watchdog {
  private static final long PAUSE_MILLIS = 100;
  private static final int STUCK_LOOKS_TO_GIVE_UP = 5;

  /**
   * The optimising compiler only about halves the time, so a shorter test is not worth a new start.
   */
  private static final long NANOS_BEFORE_YIELDING = 8_000_000_000L;

  private static final long LONG_TEST_NANOS = 2_000_000_000L;

  private final Channel channel;
  private final Thread ownThread;
  private boolean watching;
  private Trial trial;
  private OutsideWatch outside;
  private long start;
  private long lastSignOfLife;
  private int stuckLooks;
  private Results results;
  private String longTest = "";

  Watchdog(Channel channel) {
    this.channel = channel;
    ownThread = new Thread(this::keepWatch, "pitbridge-watchdog");
    ownThread.setDaemon(true);
    ownThread.start();
  }

  synchronized void watch(Trial next, Results ofTrial, OutsideWatch outsideOfTrial) {
    trial = next;
    outside = outsideOfTrial;
    results = ofTrial;
    longTest = "";
    watching = true;
    start = lastSignOfLife = System.nanoTime();
    stuckLooks = 0;
  }

  synchronized void rest() {
    watching = false;
  }

  /** Whether the calling thread is the only one at work. */
  boolean othersWait() {
    return allWaitBut(Thread.currentThread()) && !hasChild();
  }

  private void keepWatch() {
    while (true) {
      try {
        Thread.sleep(PAUSE_MILLIS);
        look();
      } catch (InterruptedException | OutOfMemoryError causedByTests) {
        // The next look will do.
      } catch (IOException pitbridgeIsGone) {
        Runtime.getRuntime().halt(1);
      }
    }
  }

  private synchronized void look() throws IOException {
    if (!watching) {
      return;
    }
    LoopGuard.look();
    String running = results.runningFor(LONG_TEST_NANOS);
    if (!running.equals(longTest)) {
      longTest = running;
      channel.sendLongTest(running);
    }
    channel.flush();
    long now = System.nanoTime();
    if (trial.yieldsComputations && isWorthYielding(now)) {
      giveUp(Ending.SLOW);
    }
    boolean isEnded = LoopGuard.state() != LoopGuard.State.RUNNING;
    if (!isEnded && !allWaitBut(ownThread)) {
      lastSignOfLife = now;
    }
    boolean stuck = now - lastSignOfLife > trial.waitLimitNanos && (isEnded || !hasChild());
    stuckLooks = stuck ? stuckLooks + 1 : 0;
    if (stuckLooks == STUCK_LOOKS_TO_GIVE_UP) {
      giveUp(LoopGuard.state() == LoopGuard.State.SLOW ? Ending.SLOW : Ending.HUNG);
    }
  }

  /** All of the trial must then run again, so the computation must have been most of it. */
  private boolean isWorthYielding(long now) {
    long nanos = LoopGuard.nanosOfComputation();
    return nanos > Math.max(NANOS_BEFORE_YIELDING, (now - start) / 2)
        && outside.hasOnlyRead()
        && !hasChild();
  }

  private void giveUp(Ending ending) throws IOException {
    channel.end(ending);
    Runtime.getRuntime().halt(1);
  }

  private static boolean hasChild() {
    return ProcessHandle.current().children().findAny().isPresent();
  }

  private boolean allWaitBut(Thread one) {
    // Pools that the JDK shares, such as virtual threads' carriers, are outside the main group.
    ThreadGroup system = ownThread.getThreadGroup().getParent();
    Thread[] threads = new Thread[system.activeCount() * 2];
    int count = system.enumerate(threads);
    for (int i = 0; i < count; i++) {
      // The JVM's own threads look runnable while they idle.
      if (threads[i].getThreadGroup() == system) {
        continue;
      }
      Thread.State state = threads[i].getState();
      // Idle pools and pitbridge's own threads wait with a time limit, and are daemons.
      boolean sleeps = state == Thread.State.TIMED_WAITING && !threads[i].isDaemon();
      if (threads[i] != ownThread
          && threads[i] != one
          && (sleeps || state == Thread.State.RUNNABLE)) {
        return false;
      }
    }
    return true;
  }
}
