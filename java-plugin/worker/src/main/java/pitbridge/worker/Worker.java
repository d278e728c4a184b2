package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.pitbridge.Footprint;
import java.pitbridge.LoopGuard;
import java.pitbridge.Outside;
import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pitbridge.lifeline.Lifeline;

/** Runs one trial after another as pitbridge asks. Every decision about verdicts is pitbridge's. */
public final class Worker {
  private final Channel channel;
  private final TestSettings settings;
  private final List<Framework> frameworks = new ArrayList<>();
  private final BuildFilter filter;
  private final Watchdog watchdog;
  private final ChildJvms children;
  private final StaticState warmState;
  private final Set<String> ownClasses;

  private Worker(Channel channel, TestSettings settings)
      throws IOException, ReflectiveOperationException {
    this.channel = channel;
    this.settings = settings;
    filter = settings.newFilter();
    for (String name : settings.frameworks) {
      if (name.equals("platform")) {
        frameworks.add(new PlatformTests(settings, filter));
      } else if (name.equals("testng")) {
        frameworks.add(new TestNgTests(settings, filter));
      } else {
        frameworks.add(new JUnit4Tests(settings, filter));
      }
    }
    watchdog = new Watchdog(channel);
    children = new ChildJvms(settings);
    warmState = new StaticState(settings.code, ClassLoader.getSystemClassLoader());
    ownClasses = new HashSet<>(settings.code.classes);
  }

  public static void main(String[] arguments) {
    PrintStream log = System.err;
    try {
      Lifeline.attach();
      // A mutant may print without end.
      System.setOut(new PrintStream(TestObserver.console, false, UTF_8));
      System.setErr(new PrintStream(TestObserver.console, false, UTF_8));
      if (arguments.length > 1) {
        prepareAsSpare(Path.of(arguments[1]));
      }
      Channel channel = new Channel(Integer.parseInt(arguments[0]));
      TestSettings settings = new TestSettings(channel);
      settings.systemProperties.forEach(System::setProperty);
      WovenClasses.load(settings.wovenArchives);
      if (arguments.length > 1 && WovenClasses.hasMissedAny()) {
        throw new IllegalStateException("A class of the project was loaded before it was woven");
      }
      if (!settings.wovenArchives.isEmpty()) {
        JdkHooks.install();
      }
      Worker worker = new Worker(channel, settings);
      channel.end(Ending.FINISHED);
      while (true) {
        if (channel.isToRestore()) {
          channel.end(Ending.FINISHED, worker.warmState.restore(channel.readDigests()));
        } else {
          worker.run(new Trial(channel));
        }
      }
    } catch (Throwable failure) {
      failure.printStackTrace(log);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  /** A spare does what it can before the project's classes exist. It must load none of them. */
  private static void prepareAsSpare(Path systemProperties) throws Exception {
    try (InputStream file = Files.newInputStream(systemProperties)) {
      System.getProperties().load(file);
    }
    JdkHooks.install();
    try {
      WarmUp.run();
    } catch (LinkageError | RuntimeException otherFramework) {
      // The others start quickly enough.
    }
  }

  private void run(Trial trial) throws IOException, ReflectiveOperationException {
    boolean swaps = !trial.swapFile.isEmpty();
    if (swaps && !WovenClasses.swapIn(trial.swapClass, trial.swapFile)) {
      channel.end(Ending.NOT_VIABLE);
      return;
    }
    // What the original leaves set stays set, as it does in the build. All else is undone.
    JvmDefaults before = trial.isOnMutant() || trial.setsDefaults ? new JvmDefaults() : null;
    if (trial.setsDefaults) {
      warmState.restoreDefaults(trial.defaults);
    }
    int threads = Thread.activeCount();
    StaticState state = trial.inNewLoader ? newState() : warmState;
    Results results = new Results(channel, settings.code, state, children, trial);
    OutsideWatch outside = new OutsideWatch(channel, settings, children, trial);
    state.beginTrial(trial);
    TestObserver.trialBegins.run();
    Outside.tell(outside);
    Ending ending = runGuarded(trial, state.loader, results, outside);
    results.close();
    boolean hadContext = trial.inNewLoader && SpringContexts.closeThoseOf(state.loader);
    Outside.tell(null);
    TestObserver.trialEnds.run();
    if (swaps) {
      WovenClasses.swapOut(trial.swapClass);
    }
    if (before != null) {
      before.restore();
    }
    List<String> uses = outside.drain();
    if (hadContext) {
      uses.add("context:");
    }
    channel.end(
        ending,
        Thread.activeCount() - threads,
        results.stateLeft,
        results.sawAllState(),
        results.inputsOfInitialisers(),
        uses);
  }

  private StaticState newState() throws IOException {
    ClassLoader loader = new ProjectLoader(settings.classFolders, ownClasses);
    Thread.currentThread().setContextClassLoader(loader);
    return new StaticState(settings.code, loader);
  }

  private Ending runGuarded(
      Trial trial, ClassLoader loader, Results results, OutsideWatch outside) {
    Recorder.begin(trial.mutant, trial.watchesAll);
    Footprint.drain();
    LoopGuard.arm(trial.oneLoop, trial.allTurns, watchdog::othersWait);
    watchdog.watch(trial, results, outside);
    try {
      for (Trial.Part part : trial.parts) {
        if (!results.shouldStop()) {
          runPart(part, loader, results);
        }
      }
      if (LoopGuard.state() == LoopGuard.State.RUNNING || results.isDecided()) {
        return Ending.FINISHED;
      }
      return LoopGuard.state() == LoopGuard.State.STUCK ? Ending.LOOPED : Ending.SLOW;
    } catch (OutOfMemoryError exhausted) {
      return Ending.OUT_OF_MEMORY;
    } finally {
      watchdog.rest();
      Thread.interrupted();
      LoopGuard.disarm();
      Recorder.begin(Recorder.NO_MUTANT, false);
    }
  }

  private void runPart(Trial.Part part, ClassLoader loader, Results results) {
    results.beginClass(part.testClass);
    try {
      if (mayInclude(part.testClass)) {
        runClass(Class.forName(part.testClass, false, loader), part.names, results);
      }
    } catch (OutOfMemoryError exhausted) {
      throw exhausted;
    } catch (Throwable failure) {
      results.fail(failure);
    }
    results.endClass();
  }

  /** An inner class runs with the class around it. */
  private boolean mayInclude(String testClass) {
    return filter.mayInclude(testClass)
        || ownClasses.stream()
            .anyMatch(each -> each.startsWith(testClass + "$") && filter.mayInclude(each));
  }

  private void runClass(Class<?> testClass, List<String> names, Results results) throws Exception {
    for (Framework framework : frameworks) {
      if (framework.takes(testClass) && framework.run(testClass, names, results)) {
        if (results.wantsSharing()) {
          // No new class loader reaches a test from a dependency, and no probe sees its fields.
          boolean isForeign = !ownClasses.contains(testClass.getName());
          results.shareAtLeast(isForeign ? Sharing.CONTEXT : framework.sharingOf(testClass));
        }
        return;
      }
    }
  }
}
