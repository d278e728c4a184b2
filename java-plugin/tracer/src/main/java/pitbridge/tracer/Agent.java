package pitbridge.tracer;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import pitbridge.tracer.weaving.Transformer;

/** Starts recording, with the settings that {@code pitbridge/jvms/tracer.py} wrote. */
public final class Agent {
  private Agent() {}

  private static final class Settings {
    String log;
    Set<String> projectClasses;
    Set<String> testClasses;
    boolean hidesVerdicts;
    boolean observesTemplates;

    /** Null for triage. */
    Map<Integer, Transformer.Site> watched;
  }

  public static void premain(String settingsFile, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Settings settings =
        new Gson().fromJson(Files.readString(Path.of(settingsFile)), Settings.class);
    Fields.OWN_CLASSES.addAll(settings.projectClasses);
    Fields.OWN_CLASSES.addAll(settings.testClasses);
    Fields.TEST_CLASSES.addAll(settings.testClasses);
    if (settings.observesTemplates) {
      Path file = Path.of(settings.log);
      aroundTrials(
          () -> Observer.begin(file), () -> Observer.end(file), OutputStream.nullOutputStream());
    } else if (settings.watched == null) {
      recordExecutions(settings, instrumentation);
    } else {
      watchMutants(settings, instrumentation);
    }
  }

  private static void recordExecutions(Settings settings, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Log log = new Log(Path.of(settings.log));
    instrumentation.addTransformer(
        Transformer.forTriage(
            settings.projectClasses, settings.testClasses, settings.hidesVerdicts, log::skipped));
    Runnable started = Execution::begin;
    BiConsumer<String, String> finished =
        (testClass, name) -> log.write(testClass, name, Execution.end());
    observer()
        .getMethod("install", Runnable.class, BiConsumer.class, OutputStream.class)
        .invoke(null, started, finished, new Console());
  }

  private static void watchMutants(Settings settings, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    instrumentation.addTransformer(
        Transformer.forWatching(settings.projectClasses, settings.watched));
    Path file = Path.of(settings.log);
    aroundTrials(() -> Watch.begin(file), () -> Watch.end(file), Watch.console());
  }

  private static void aroundTrials(Runnable begin, Runnable end, OutputStream console)
      throws ReflectiveOperationException {
    observer()
        .getMethod("installForTrials", Runnable.class, Runnable.class, OutputStream.class)
        .invoke(null, begin, end, console);
  }

  /** The boot class loader, which holds this class, cannot link to the worker's classes. */
  private static Class<?> observer() throws ClassNotFoundException {
    return Class.forName("pitbridge.worker.TestObserver", true, ClassLoader.getSystemClassLoader());
  }
}
