package pitbridge.lifeline;

import java.util.Optional;

/** Ends this JVM and its children when the pitbridge process that started it is gone. */
public final class Lifeline {
  private static final String OWNER_VARIABLE = "PITBRIDGE_OWNER_PID";
  private static final long PAUSE_MILLIS = 250;

  private Lifeline() {}

  /** Does nothing in a JVM that pitbridge did not start. */
  public static void attach() {
    String owner = System.getenv(OWNER_VARIABLE);
    if (owner == null) {
      return;
    }
    Thread thread = new Thread(() -> watch(Long.parseLong(owner)), "pitbridge-lifeline");
    thread.setDaemon(true);
    thread.start();
  }

  private static void watch(long owner) {
    while (true) {
      try {
        Thread.sleep(PAUSE_MILLIS);
        if (!descendsFrom(owner)) {
          ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
          Runtime.getRuntime().halt(1);
        }
      } catch (InterruptedException | OutOfMemoryError causedByTests) {
        // Nothing that a test or a mutant does may cut the lifeline.
      }
    }
  }

  // A killed process still looks alive until it is reaped, but it loses its children at once.
  private static boolean descendsFrom(long owner) {
    Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
    while (ancestor.isPresent() && ancestor.get().pid() != owner) {
      ancestor = ancestor.get().parent();
    }
    return ancestor.isPresent();
  }
}
