package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.Footprint;
import java.pitbridge.Initialisers;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;
import java.pitbridge.StateDigest;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Follows a trial through its groups and tests. Whatever runs is credited to the innermost one that
 * is open, so a class's set-up belongs to the class and not to its first test.
 */
final class Results {
  /** The last digest of each class whose static state the trial changed. */
  final Map<Integer, Long> stateLeft = new LinkedHashMap<>();

  private final Channel channel;
  private final CodeMap code;
  private final StaticState state;
  private final ChildJvms children;
  private final Trial trial;
  private volatile Result open;
  private final int cutShortBefore = StateDigest.timesCutShort();
  private boolean isClosed;
  private boolean anyFailed;
  private boolean isDecided;
  private volatile long lastEnd = System.nanoTime();
  private long turnsAtLastEnd;

  Results(Channel channel, CodeMap code, StaticState state, ChildJvms children, Trial trial) {
    this.channel = channel;
    this.code = code;
    this.state = state;
    this.children = children;
    this.trial = trial;
  }

  /** Whether the digests took in all of the static state that the trial used. */
  boolean sawAllState() {
    return StateDigest.timesCutShort() == cutShortBefore;
  }

  BitSet inputsOfInitialisers() {
    return state.inputsOfInitialisers(stateLeft.keySet());
  }

  boolean mayCallDirectly() {
    return trial.mayCallDirectly;
  }

  /** Only coverage needs to know what a group shares, which takes reflection. */
  boolean wantsSharing() {
    return trial.watchesAll;
  }

  /**
   * The full name of the test or group that is open, if no test has ended for this long. It takes
   * no lock, so that nothing can hold up the watchdog.
   */
  String runningFor(long nanos) {
    Result running = open;
    if (running == null || System.nanoTime() - lastEnd < nanos) {
      return "";
    }
    return running.name.isEmpty() ? running.testClass : running.testClass + "." + running.name;
  }

  synchronized void beginClass(String testClass) {
    open = null;
    begin(new Result(testClass, "", null, Sharing.NOTHING));
  }

  /** Of the innermost open group. */
  synchronized void shareAtLeast(Sharing sharing) {
    if (open.sharing != null && open.sharing.compareTo(sharing) < 0) {
      open.sharing = sharing;
    }
  }

  synchronized void beginGroup(String name, Sharing sharing) {
    begin(new Result(open.testClass, name, open, sharing));
  }

  synchronized void beginTest(String name) {
    for (Result around = open; around != null; around = around.parent) {
      around.hasTests = true;
    }
    begin(new Result(open.testClass, name, open, null));
    open.setUpNanos = -open.nanos - lastEnd;
    open.setUpTurns = -open.turns - turnsAtLastEnd;
    if (TestObserver.started != null) {
      TestObserver.started.run();
    }
  }

  /** Fails the innermost open test or group. Only its first failure is kept. */
  synchronized void fail(Throwable failure) {
    // A group's last check may fail only because some of its tests were left out.
    anyFailed |= open == null || !open.hasTests;
    isDecided |= anyFailed && trial.stopsAtFailure && LoopGuard.state() == LoopGuard.State.RUNNING;
    if (open != null && open.failure.isEmpty()) {
      open.failure =
          trial.watchesAll
              ? Failures.inFull(failure, open.testClass, code.classes)
              : Failures.inBrief(failure);
    }
  }

  /** Ends the innermost open test or group. */
  synchronized void end() {
    if (isClosed) {
      return;
    }
    if (open.sharing == null && TestObserver.finished != null) {
      TestObserver.finished.accept(open.testClass, open.name);
    }
    open.nanos += System.nanoTime();
    open.turns += LoopGuard.turns();
    drain(true);
    if (trial.keepsState) {
      open.kept = state.keep(open.writes.keySet());
    }
    try {
      channel.send(open);
    } catch (IOException pitbridgeIsGone) {
      Runtime.getRuntime().halt(1);
    }
    if (open.sharing == null) {
      lastEnd = System.nanoTime();
      turnsAtLastEnd = LoopGuard.turns();
    }
    open = open.parent;
  }

  synchronized void endClass() {
    while (open != null && !isClosed) {
      end();
    }
  }

  /** A test on a thread that was left behind must not report into the next trial. */
  synchronized void close() {
    isClosed = true;
  }

  /** Whether a test failed by itself, so that it is no matter how those after it ended. */
  synchronized boolean isDecided() {
    return isDecided;
  }

  boolean stopsAtFailure() {
    return trial.stopsAtFailure;
  }

  synchronized boolean shouldStop() {
    return anyFailed && trial.stopsAtFailure || LoopGuard.state() != LoopGuard.State.RUNNING;
  }

  private void begin(Result next) {
    if (open != null && !isClosed) {
      drain(false);
    }
    next.nanos = -System.nanoTime();
    next.turns = -LoopGuard.turns();
    open = next;
  }

  private void drain(boolean isEnd) {
    if (children.drain()) {
      // Nothing shows which methods ran in the other JVM.
      code.addFootprint(code.allMethods(), open.entered);
    }
    open.addHits(Recorder.drain());
    for (Initialisers.Run run : Initialisers.drain()) {
      state.add(run);
      code.addFootprint(run.methods, open.initialising);
      open.initialised.set(run.holder);
      for (int each = run.infectedBy.nextSetBit(0);
          each >= 0;
          each = run.infectedBy.nextSetBit(each + 1)) {
        open.infectedInitialisers.add(run.holder);
        open.infectedInitialisers.add(each);
      }
    }
    BitSet entered = Footprint.drain();
    code.addFootprint(entered, open.entered);
    BitSet used = state.withSources(code.holdersUsedBy(entered));
    open.reads.or(used);
    if (isEnd || !used.isEmpty()) {
      // A group may have handed its tests an object that it took from a static field.
      for (Result around = open; around != null; around = around.parent) {
        used.or(around.reads);
      }
      int floodsBefore = state.floods();
      Map<Integer, Long> writes = state.findWrites(used);
      open.floods |= state.floods() != floodsBefore;
      StaticState.addWrites(writes, open.writes);
      StaticState.addWrites(writes, stateLeft);
    }
  }
}
