package pitbridge.worker;

import java.io.OutputStream;
import java.util.function.BiConsumer;

/** Lets the tracer see where each test or trial begins and ends, and what it prints. */
public final class TestObserver {
  static Runnable started;
  static BiConsumer<String, String> finished;
  static Runnable trialBegins = () -> {};
  static Runnable trialEnds = () -> {};
  static OutputStream console = OutputStream.nullOutputStream();

  private TestObserver() {}

  /** {@code onFinish} is given the test's class and name, once for each result. */
  public static void install(
      Runnable onStart, BiConsumer<String, String> onFinish, OutputStream printed) {
    started = onStart;
    finished = onFinish;
    console = printed;
  }

  public static void installForTrials(Runnable onBegin, Runnable onEnd, OutputStream printed) {
    trialBegins = onBegin;
    trialEnds = onEnd;
    console = printed;
  }
}
