package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;

/**
 * Reports a trial that has hung. Past the trial's patience, that is one in which no thread runs or
 * sleeps: a slow trial gets the longer limit that pitbridge keeps itself.
 */
final class Watchdog {
  private static final long PAUSE_MILLIS = 100;
  private static final int STUCK_LOOKS_TO_GIVE_UP = 5;

  private final Channel channel;
  private final Thread ownThread;
  private boolean watching;
  private long deadline;
  private int stuckLooks;

  Watchdog(Channel channel) {
    this.channel = channel;
    ownThread = new Thread(this::keepWatch, "pitbridge-watchdog");
    ownThread.setDaemon(true);
    ownThread.start();
  }

  synchronized void watch(Trial trial) {
    watching = true;
    deadline = System.nanoTime() + trial.patienceNanos;
    stuckLooks = 0;
  }

  synchronized void rest() {
    watching = false;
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
    LoopGuard.check();
    boolean stuck = System.nanoTime() - deadline > 0 && (LoopGuard.tripped() || allWait());
    stuckLooks = stuck ? stuckLooks + 1 : 0;
    if (stuckLooks == STUCK_LOOKS_TO_GIVE_UP) {
      channel.end(Ending.HUNG, 0);
      Runtime.getRuntime().halt(1);
    }
  }

  private boolean allWait() {
    Thread[] threads = new Thread[Thread.activeCount() * 2];
    int count = Thread.enumerate(threads);
    for (int i = 0; i < count; i++) {
      Thread.State state = threads[i].getState();
      // Idle pools and pitbridge's own threads wait with a time limit, and are daemons.
      boolean sleeps = state == Thread.State.TIMED_WAITING && !threads[i].isDaemon();
      if (threads[i] != ownThread && (sleeps || state == Thread.State.RUNNABLE)) {
        return false;
      }
    }
    return true;
  }
}
