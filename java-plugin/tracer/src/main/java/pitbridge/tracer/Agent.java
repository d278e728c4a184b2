package pitbridge.tracer;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BiConsumer;
import pitbridge.tracer.weaving.Transformer;

/** Starts recording, with the settings that {@code pitbridge/triage/recording/tracer.py} wrote. */
public final class Agent {
  private Agent() {}

  private static final class Settings {
    String log;
    Set<String> projectClasses;
    Set<String> testClasses;
    boolean hidesVerdicts;
  }

  public static void premain(String settingsFile, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Settings settings =
        new Gson().fromJson(Files.readString(Path.of(settingsFile)), Settings.class);
    Fields.OWN_CLASSES.addAll(settings.projectClasses);
    Fields.OWN_CLASSES.addAll(settings.testClasses);
    Log log = new Log(Path.of(settings.log));
    instrumentation.addTransformer(
        new Transformer(
            settings.projectClasses, settings.testClasses, settings.hidesVerdicts, log::skipped));
    Runnable started = Execution::begin;
    BiConsumer<String, String> finished =
        (testClass, name) -> log.write(testClass, name, Execution.end());
    // The boot class loader, which holds this class, cannot link to the worker's classes.
    Class.forName("pitbridge.worker.TestObserver", true, ClassLoader.getSystemClassLoader())
        .getMethod("install", Runnable.class, BiConsumer.class, OutputStream.class)
        .invoke(null, started, finished, new Console());
  }
}
