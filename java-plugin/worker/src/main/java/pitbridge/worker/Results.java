package pitbridge.worker;

import java.pitbridge.Footprint;
import java.pitbridge.Initialisers;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;
import java.pitbridge.StateDigest;
import java.util.BitSet;
import java.util.Set;

/**
 * Follows a trial through its groups and tests. Whatever runs is credited to the innermost one that
 * is open, so a class's set-up belongs to the class and not to its first test.
 */
final class Results {
  private final Channel channel;
  private final CodeMap code;
  private final StaticState state;
  private final ChildJvms children;
  private final OutsideWatch outside;
  private final Trial trial;
  private volatile Result open;
  private final boolean isClean;
  private JvmDefaults defaults;
  private long digestOfDefaults;
  private boolean isClosed;
  private boolean anyFailed;
  private boolean isDecided;
  private volatile long lastEnd = System.nanoTime();
  private long turnsAtLastEnd;

  Results(
      Channel channel,
      TestSettings settings,
      StaticState state,
      ChildJvms children,
      OutsideWatch outside,
      Trial trial) {
    this.channel = channel;
    this.code = settings.code;
    this.isClean = settings.isClean;
    this.state = state;
    this.children = children;
    this.outside = outside;
    this.trial = trial;
    if (trial.watchesAll) {
      defaults = new JvmDefaults();
      digestOfDefaults = StateDigest.ofJvmDefaults();
    }
  }

  boolean mayCallDirectly() {
    return trial.mayCallDirectly;
  }

  /** The names of the tests and groups that need not run. */
  Set<String> skipped() {
    return trial.skipped;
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

  /** Ends the class before it too. */
  synchronized void beginClass(String testClass) {
    endClass();
    if (isClean) {
      tell(() -> channel.sendClassBegins(testClass));
    }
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
    if (isClean && !open.failure.isEmpty()) {
      // The JVM is ended at a failure, before the groups around the test have told what they ran.
      for (Result around = open.parent; around != null; around = around.parent) {
        open.addHits(around.hits);
      }
    }
    // A suite can have hundreds of thousands of tests, and most say nothing about a pool.
    if (!isClean || open.parent == null || open.hits.length > 0 || !open.failure.isEmpty()) {
      tell(() -> channel.send(open));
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
    return isClosed
        || anyFailed && trial.stopsAtFailure
        || LoopGuard.state() != LoopGuard.State.RUNNING;
  }

  private static void tell(Step message) {
    try {
      message.run();
    } catch (Exception pitbridgeIsGone) {
      Runtime.getRuntime().halt(1);
    }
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
    if (trial.watchesAll) {
      outside.moveFilesTo(open.files);
      noteState(state.withSources(code.holdersUsedBy(entered)), isEnd);
    }
  }

  private void noteState(BitSet used, boolean isEnd) {
    open.reads.or(used);
    if (isEnd || !used.isEmpty()) {
      // A group may have handed its tests an object that it took from a static field.
      for (Result around = open; around != null; around = around.parent) {
        used.or(around.reads);
      }
      open.writes.putAll(state.findWrites(used));
    }
    long digest = StateDigest.ofJvmDefaults();
    if (digest != digestOfDefaults) {
      JvmDefaults now = new JvmDefaults();
      open.defaults.putAll(now.changesSince(defaults));
      defaults = now;
      digestOfDefaults = digest;
    }
  }
}
