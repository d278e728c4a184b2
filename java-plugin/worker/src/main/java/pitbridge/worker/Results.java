package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.Footprint;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;

/**
 * What each test of a trial did. As in PIT, code that runs between tests counts for the next one.
 */
final class Results {
  private static final int LONGEST_MESSAGE = 300;

  static final class Result {
    TestName test;

    /** Empty if the test passed. */
    String failure;

    /** The failure belongs to no single test, but to what a group of them shares. */
    boolean isSetUp;

    long nanos;
    long setUpNanos;
    long turns;
    long setUpTurns;
    int[] seen;
    byte[][] footprint;
  }

  private final Channel channel;
  private boolean isClosed;
  private boolean anyFailed;
  private long lastEnd = System.nanoTime();
  private long start = lastEnd;
  private long turnsAtLastEnd;
  private long turnsAtStart;

  Results(Channel channel) {
    this.channel = channel;
  }

  synchronized void started() {
    start = System.nanoTime();
    turnsAtStart = LoopGuard.turns();
    Recorder.enterTest();
    if (TestObserver.started != null) {
      TestObserver.started.run();
    }
  }

  /** {@code failure} is null for a test that passed. */
  void finished(TestName test, Throwable failure) {
    send(test, failure, false);
  }

  void addSetUpFailure(TestName group, Throwable failure) {
    send(group, failure, true);
  }

  /** A test on a thread that was left behind must not report into the next trial. */
  synchronized void close() {
    isClosed = true;
  }

  private synchronized void send(TestName test, Throwable failure, boolean isSetUp) {
    if (isClosed) {
      return;
    }
    if (TestObserver.finished != null) {
      TestObserver.finished.accept(test.testClass, test.name);
    }
    long end = System.nanoTime();
    long turns = LoopGuard.turns();
    Result result = new Result();
    result.test = test;
    result.isSetUp = isSetUp;
    result.nanos = end - start;
    result.setUpNanos = start - lastEnd;
    result.turns = turns - turnsAtStart;
    result.setUpTurns = turnsAtStart - turnsAtLastEnd;
    result.seen = Recorder.harvest();
    result.footprint = Footprint.harvest();
    result.failure = failure == null ? "" : describe(failure);
    lastEnd = start = end;
    turnsAtLastEnd = turnsAtStart = turns;
    anyFailed |= failure != null;
    try {
      channel.send(result);
    } catch (IOException pitbridgeIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }

  synchronized boolean anyFailed() {
    return anyFailed;
  }

  private static String describe(Throwable failure) {
    String description = failure.getClass().getName();
    try {
      String message = failure.getMessage();
      if (message != null) {
        description += ": " + message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
      } else if (failure.getCause() != null) {
        description += ": " + failure.getCause();
      } else if (failure.getStackTrace().length > 0) {
        description += " at " + failure.getStackTrace()[0];
      }
    } catch (RuntimeException | Error mutatedException) {
      // The exception's own methods may be mutated. Its name will do.
    }
    return description;
  }
}
