package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;

/**
 * Ends a trial that waits or works for too long.
 *
 * <p>A warm worker is dear to replace, so there the tests' thread is interrupted, and left behind
 * if that does not bring it back. Any other JVM reports the hang and ends.
 */
final class Watchdog {
  private static final long PAUSE_MILLIS = 50;

  /** A pause of the whole JVM makes a wait look longer than it was, so it must be seen to last. */
  private static final int LOOKS_TO_BE_SURE = 2;

  private static final int LOOKS_OF_GRACE = 3;
  private static final int LOOKS_TO_LEAVE_BEHIND = 5;
  private static final int LOOKS_TO_GIVE_UP = 15;

  private final Channel channel;
  final Thread ownThread;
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
    String running = run.results.runningFor(run.trial.longTestNanos);
    if (!running.equals(longTest)) {
      longTest = running;
      channel.sendLongTest(running);
    }
    channel.flush();
    if (LoopGuard.state() != LoopGuard.State.RUNNING) {
      bringBack();
    } else if ((waitingLooks = isOverdue() ? waitingLooks + 1 : 0) == LOOKS_TO_BE_SURE) {
      if (run.trial.patienceNanos == 0) {
        giveUp();
      }
      LoopGuard.stop(Threads.anyComputesAfter(0) ? LoopGuard.State.SLOW : LoopGuard.State.STALLED);
      bringBack();
    }
  }

  private boolean isOverdue() {
    long now = System.nanoTime();
    if (run.thread.getState() == Thread.State.RUNNABLE || !run.othersWait()) {
      lastSignOfLife = now;
    }
    long patience = run.trial.patienceNanos;
    return now - lastSignOfLife > run.trial.waitLimitNanos
        || patience > 0 && now - start > patience;
  }

  private void bringBack() throws IOException {
    if (++looksSinceStopped == LOOKS_OF_GRACE) {
      LoopGuard.endGrace();
    }
    if (run.thread.getState() == Thread.State.RUNNABLE) {
      if (looksSinceStopped >= LOOKS_TO_GIVE_UP) {
        giveUp();
      }
    } else if (looksSinceStopped < LOOKS_TO_LEAVE_BEHIND) {
      // Interrupting can run the project's code, such as a channel's, which may throw or block.
      new Thread(run.thread::interrupt, "pitbridge-interrupter").start();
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
