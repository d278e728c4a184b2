package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.concurrent.Semaphore;
import pitbridge.lifeline.Lifeline;

/** Runs one trial after another as pitbridge asks. Every decision about verdicts is pitbridge's. */
public final class Worker {
  private static final PrintStream LOG = System.err;

  final Channel channel;
  final TestSettings settings;
  final Tests tests;
  final Watchdog watchdog;
  final ChildJvms children;
  private final JvmDefaults firstDefaults = new JvmDefaults();
  private StaticState state;
  private StaticState secondState;

  private Worker(Channel channel, TestSettings settings)
      throws IOException, ReflectiveOperationException {
    this.channel = channel;
    this.settings = settings;
    tests = new Tests(settings);
    watchdog = new Watchdog(channel);
    children = new ChildJvms(settings);
    state = new StaticState(settings.code, ClassLoader.getSystemClassLoader());
  }

  public static void main(String[] arguments) {
    try {
      Worker worker = start(arguments);
      worker.serveAfter(() -> worker.channel.end(Ending.FINISHED));
    } catch (Throwable failure) {
      endWith(failure);
    }
  }

  private static Worker start(String[] arguments) throws Exception {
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
    if (!settings.isClean) {
      KotestScans.skipFruitless();
    }
    return new Worker(channel, settings);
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

  /** Makes the calling thread the one that runs tests. It never returns. */
  void serveAfter(Step lastReply) {
    try {
      lastReply.run();
      boolean serves = true;
      while (serves) {
        serves = prepared(new Trial(channel)).run();
      }
      new Semaphore(0).acquireUninterruptibly();
    } catch (Throwable failure) {
      endWith(failure);
    }
  }

  private TrialRun prepared(Trial trial) throws IOException, ReflectiveOperationException {
    if (trial.defaults != null) {
      firstDefaults.restoreWith(trial.defaults);
    }
    StaticState used = stateFor(trial.loader);
    if (trial.collectsGarbage) {
      System.gc();
    }
    Thread.currentThread().setContextClassLoader(used.loader);
    return new TrialRun(this, trial, used);
  }

  private StaticState stateFor(Trial.Loader loader) throws IOException {
    switch (loader) {
      case THROWAWAY:
        return newState();
      case RENEWED:
        state = newState();
        return state;
      case SECOND_RENEWED:
        secondState = newState();
        return secondState;
      case SECOND:
        return secondState;
      default:
        return state;
    }
  }

  private StaticState newState() throws IOException {
    return new StaticState(
        settings.code,
        new ProjectLoader(settings.classFolders, new HashSet<>(settings.code.classes)));
  }

  private static void endWith(Throwable failure) {
    try {
      failure.printStackTrace(LOG);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
