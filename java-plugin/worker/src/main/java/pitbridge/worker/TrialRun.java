package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.Footprint;
import java.pitbridge.Initialisers;
import java.pitbridge.LoopGuard;
import java.pitbridge.Outside;
import java.pitbridge.Recorder;
import java.util.Map;

/** One trial, from switching its mutant on to the reply. */
final class TrialRun {
  /** Given up when the tests have filled the heap, so that there is room to say so. */
  private static byte[] reserve = new byte[4 << 20];

  /** A mutant may fill gigabytes, which the JVM would keep. Past this size, the heap is shrunk. */
  private static long largeHeapBytes = 1L << 30;

  final Trial trial;
  final Results results;
  final Thread thread = Thread.currentThread();
  private final Worker worker;
  private final StaticState state;
  private final OutsideWatch outside;
  private final int threadsBefore = Thread.activeCount();
  private final long latestThread = Threads.latestId();
  private final Map<Integer, Long> digestsFound;

  TrialRun(Worker worker, Trial trial, StaticState state) {
    this.worker = worker;
    this.trial = trial;
    this.state = state;
    outside = new OutsideWatch(worker.channel, worker.settings, worker.children, trial);
    results = new Results(worker.channel, worker.settings, state, worker.children, outside, trial);
    digestsFound = state.digestsOf(trial.holders);
  }

  /** Returns false if this thread was left behind meanwhile, and must serve no more. */
  boolean run() throws IOException, ReflectiveOperationException {
    if (trial.closesContexts) {
      SpringContexts.closeAll();
    }
    if (!trial.swapFile.isEmpty() && !WovenClasses.swapIn(trial.swapClass, trial.swapFile)) {
      worker.channel.end(Ending.NOT_VIABLE);
      return true;
    }
    TestObserver.trialBegins.run();
    Outside.tell(outside);
    Initialisers.takesDigests = trial.loader != Trial.Loader.THROWAWAY;
    Recorder.begin(trial.mutant, trial.watchesAll);
    Footprint.drain();
    LoopGuard.arm(trial.oneLoop, trial.allTurns, this::othersWait);
    worker.watchdog.watch(this);
    Ending ending;
    try {
      worker.tests.run(trial, state.loader, results);
      ending = endingOfTests();
    } catch (OutOfMemoryError exhausted) {
      reserve = null;
      ending = Ending.OUT_OF_MEMORY;
    }
    if (!worker.watchdog.rest(this)) {
      return false;
    }
    Thread.interrupted();
    finish(ending);
    return true;
  }

  /** Whether the calling thread is the only one at work. */
  boolean othersWait() {
    return Threads.allWaitBut(
        Thread.currentThread(),
        worker.watchdog.ownThread,
        each -> each != thread && each.getId() <= latestThread,
        worker.settings.code.classes);
  }

  /** For when the tests' thread waits and no interrupt wakes it. A new one takes over. */
  void leaveBehind() {
    results.close();
    Thread next =
        new Thread(() -> worker.serveAfter(() -> finish(Ending.STALLED)), thread.getName());
    next.setDaemon(false);
    next.start();
  }

  private Ending endingOfTests() {
    if (LoopGuard.state() == LoopGuard.State.RUNNING || results.isDecided()) {
      return Ending.FINISHED;
    }
    return LoopGuard.state() == LoopGuard.State.STUCK
        ? Ending.LOOPED
        : Ending.valueOf(LoopGuard.state().name());
  }

  private void finish(Ending ending) throws IOException, ReflectiveOperationException {
    LoopGuard.disarm();
    Recorder.begin(Recorder.NO_MUTANT, false);
    results.close();
    Outside.tell(null);
    TestObserver.trialEnds.run();
    if (!trial.swapFile.isEmpty()) {
      WovenClasses.swapOut(trial.swapClass);
    }
    if (trial.isOnMutant() && Runtime.getRuntime().totalMemory() > largeHeapBytes) {
      System.gc();
      largeHeapBytes = Math.max(largeHeapBytes, 2 * Runtime.getRuntime().totalMemory());
    }
    int leaked = Thread.activeCount() - threadsBefore;
    boolean isBusy =
        leaked > 0 && trial.isOnMutant() && Threads.anyKeepsComputingAfter(latestThread);
    worker.channel.end(ending, leaked, isBusy, digestsFound, outside.drain());
  }
}
