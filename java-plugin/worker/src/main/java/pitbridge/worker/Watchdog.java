package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;

/**
 * Ends a trial that waits for too long.
 *
 * <p>A warm worker is dear to replace, so there the tests' thread is interrupted, and left behind
 * if that does not bring it back. Any other JVM reports the hang and ends.
 */
final class Watchdog {
  private static final long PAUSE_MILLIS = 50;
  private static final long LONG_TEST_NANOS = 2_000_000_000L;

  /** A pause of the whole JVM makes a wait look longer than it was, so it must be seen to last. */
  private static final int LOOKS_TO_BE_SURE = 3;

  private static final int LOOKS_TO_LEAVE_BEHIND = 4;
  private static final int LOOKS_TO_GIVE_UP = 30;

  private final Channel channel;
  private final Thread ownThread;
  private TrialRun run;
  private long start;
  private long lastSignOfLife;
  private int waitingLooks;
  private int looksSinceStopped;
  private String longTest = "";

  Watchdog(Channel channel) {
    this.channel = channel;
    ownThread = new Thread(this::keepWatch, "pitbridge-watchdog");
    ownThread.setDaemon(true);
    ownThread.start();
  }

  synchronized void watch(TrialRun next) {
    run = next;
    longTest = "";
    start = lastSignOfLife = System.nanoTime();
    waitingLooks = looksSinceStopped = 0;
  }

  /** Returns false if the trial's thread has been left behind, and another has taken over. */
  synchronized boolean rest(TrialRun ended) {
    boolean isWatched = run == ended;
    run = isWatched ? null : run;
    return isWatched;
  }

  /** Whether the calling thread is the only one at work. */
  boolean othersWait() {
    return Threads.allWaitBut(Thread.currentThread(), ownThread);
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
    if (run == null) {
      return;
    }
    LoopGuard.look();
    String running = run.results.runningFor(LONG_TEST_NANOS);
    if (!running.equals(longTest)) {
      longTest = running;
      channel.sendLongTest(running);
    }
    channel.flush();
    if (LoopGuard.state() != LoopGuard.State.RUNNING) {
      bringBack();
    } else if ((waitingLooks = hasWaitedTooLong() ? waitingLooks + 1 : 0) == LOOKS_TO_BE_SURE) {
      if (run.trial.patienceNanos == 0) {
        giveUp();
      }
      LoopGuard.stop();
      bringBack();
    }
  }

  private boolean hasWaitedTooLong() {
    long now = System.nanoTime();
    boolean runs = run.thread.getState() == Thread.State.RUNNABLE;
    if (runs || !othersWait()) {
      lastSignOfLife = now;
    }
    long patience = run.trial.patienceNanos;
    return now - lastSignOfLife > run.trial.waitLimitNanos
        || patience > 0 && now - start > patience && !runs;
  }

  /** The probes now throw at every turn, which ends a thread that is in the project's code. */
  private void bringBack() throws IOException {
    looksSinceStopped++;
    if (run.thread.getState() == Thread.State.RUNNABLE) {
      if (looksSinceStopped >= LOOKS_TO_GIVE_UP) {
        giveUp();
      }
    } else if (looksSinceStopped < LOOKS_TO_LEAVE_BEHIND) {
      run.thread.interrupt();
    } else {
      TrialRun left = run;
      run = null;
      left.leaveBehind();
    }
  }

  private void giveUp() throws IOException {
    channel.end(Ending.HUNG);
    Runtime.getRuntime().halt(1);
  }
}
