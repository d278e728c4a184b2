package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.pitbridge.Claims;
import java.pitbridge.Footprint;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.List;
import pitbridge.lifeline.Lifeline;

/** Runs one trial after another as pitbridge asks. Every decision about verdicts is pitbridge's. */
public final class Worker {
  private final Channel channel;
  private final PlatformTests platform;
  private final PitTests others;
  private final Watchdog watchdog;

  private Worker(Channel channel, TestSettings settings) {
    this.channel = channel;
    this.platform = settings.usesPlatform ? new PlatformTests(settings) : null;
    this.others = new PitTests(settings);
    this.watchdog = new Watchdog(channel);
  }

  public static void main(String[] arguments) {
    PrintStream log = System.err;
    try {
      Lifeline.attach();
      Channel channel = new Channel(Integer.parseInt(arguments[0]));
      TestSettings settings = new TestSettings(channel);
      settings.systemProperties.forEach(System::setProperty);
      WovenClasses.load(settings.wovenArchives);
      // A mutant may print without end.
      System.setOut(new PrintStream(TestObserver.console, false, UTF_8));
      System.setErr(new PrintStream(TestObserver.console, false, UTF_8));
      Worker worker = new Worker(channel, settings);
      channel.end(Ending.FINISHED, 0);
      while (true) {
        worker.run(new Trial(channel));
      }
    } catch (Throwable failure) {
      failure.printStackTrace(log);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private void run(Trial trial) throws IOException {
    JvmDefaults defaults = trial.restoresDefaults ? new JvmDefaults() : null;
    int threads = Thread.activeCount();
    Results results = new Results(channel);
    Ending ending = Ending.FINISHED;
    if (!trial.swapFile.isEmpty() && !WovenClasses.swapIn(trial.swapClass, trial.swapFile)) {
      channel.end(Ending.NOT_VIABLE, 0);
      return;
    }
    if (trial.watchesAll && trial.tests.get(0).isWholeClass()) {
      ClaimHooks.install(WovenClasses.instrumentation);
      Claims.watch();
    }
    Recorder.begin(trial.mutant, trial.watchesAll);
    Footprint.begin(trial.watchesAll);
    LoopGuard.arm(trial.loopLimits);
    watchdog.watch(trial);
    try {
      runTests(trial, results);
    } catch (OutOfMemoryError exhausted) {
      ending = Ending.OUT_OF_MEMORY;
    } catch (Throwable failure) {
      results.addSetUpFailure(trial.tests.get(0), failure);
    }
    watchdog.rest();
    if (LoopGuard.tripped()) {
      ending = Ending.LOOPED;
    }
    Thread.interrupted();
    int leakedThreads = Thread.activeCount() - threads;
    Recorder.begin(Recorder.NO_MUTANT, false);
    LoopGuard.arm();
    if (!trial.swapFile.isEmpty()) {
      WovenClasses.swapOut(trial.swapClass);
    }
    if (defaults != null) {
      defaults.restore();
    }
    results.close();
    channel.end(ending, leakedThreads, Claims.harvest());
  }

  private void runTests(Trial trial, Results results) throws ClassNotFoundException {
    List<TestName> onPlatform = new ArrayList<>();
    for (TestName test : trial.tests) {
      if (test.isWholeClass()) {
        // As in PIT, the platform has the first claim on a class.
        if (platform == null || !platform.runClass(test.testClass, results)) {
          others.run(test, trial.inPitsOrder, results);
        }
      } else if (test.isOnPlatform()) {
        onPlatform.add(test);
      } else if (!results.anyFailed()) {
        others.run(test, trial.inPitsOrder, results);
      }
    }
    if (!onPlatform.isEmpty() && !results.anyFailed()) {
      platform.run(onPlatform, results);
    }
  }
}
