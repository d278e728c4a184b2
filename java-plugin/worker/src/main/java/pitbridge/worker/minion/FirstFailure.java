package pitbridge.worker.minion;

import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestUnit;

/** Runs one of PIT's test units for its first failure. */
final class FirstFailure implements ResultCollector {
  private Throwable failure;

  private FirstFailure() {}

  /** Null if the test passes. */
  static Throwable of(TestUnit test) {
    FirstFailure collector = new FirstFailure();
    test.execute(collector);
    return collector.failure;
  }

  @Override
  public void notifyEnd(Description description, Throwable thrown) {
    if (failure == null) {
      failure = thrown;
    }
  }

  @Override
  public void notifyEnd(Description description) {}

  @Override
  public void notifyStart(Description description) {}

  @Override
  public void notifySkipped(Description description) {}

  @Override
  public boolean shouldExit() {
    return failure != null;
  }
}
