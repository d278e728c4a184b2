package pitbridge.worker.minion;

import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestUnit;

/**
 * A test whose failure counts only if it then passes on the original and fails on the mutant again.
 * Otherwise an earlier mutant may be to blame, and the JVM ends: PIT reports an error and goes on
 * in a fresh JVM, and pitbridge runs the mutant in isolation.
 */
final class CheckedTest implements TestUnit {
  /** In the text of a failure that only a JVM of the mutant's own may judge. Empty in that JVM. */
  private static final String SIGNS_OF_DOUBT = System.getenv("PITBRIDGE_SIGNS_OF_DOUBT");

  private final TestUnit test;

  CheckedTest(TestUnit test) {
    this.test = test;
  }

  @Override
  public void execute(ResultCollector collector) {
    CurrentMutant.noteThatTestsBegan();
    if (SIGNS_OF_DOUBT.isEmpty()) {
      BusyWatch.during(() -> test.execute(collector));
      return;
    }
    collector.notifyStart(getDescription());
    Throwable failure = FirstFailure.of(test);
    if (failure == null) {
      collector.notifyEnd(getDescription());
    } else if (!isInDoubt(failure) && (!CurrentMutant.followsAnother() || mutantIsToBlame())) {
      collector.notifyEnd(getDescription(), failure);
    } else {
      Runtime.getRuntime().halt(1);
    }
  }

  private static boolean isInDoubt(Throwable failure) {
    return SIGNS_OF_DOUBT.lines().anyMatch(failure.toString()::contains);
  }

  private boolean mutantIsToBlame() {
    try {
      CurrentMutant.takeOut();
      boolean originalPasses = FirstFailure.of(test) == null;
      CurrentMutant.putBack();
      return originalPasses && FirstFailure.of(test) != null;
    } catch (ClassNotFoundException | RuntimeException | LinkageError cannotCheck) {
      return false;
    }
  }

  @Override
  public Description getDescription() {
    return test.getDescription();
  }
}
