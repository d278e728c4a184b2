package pitbridge.worker;

import java.io.OutputStream;
import java.util.function.BiConsumer;

/** Lets triage's tracer see where each test begins and ends, and what it prints. */
public final class TestObserver {
  static Runnable started;
  static BiConsumer<String, String> finished;
  static OutputStream console = OutputStream.nullOutputStream();

  private TestObserver() {}

  /** {@code onFinish} is given the test's class and name, once for each result. */
  public static void install(
      Runnable onStart, BiConsumer<String, String> onFinish, OutputStream printed) {
    started = onStart;
    finished = onFinish;
    console = printed;
  }
}
