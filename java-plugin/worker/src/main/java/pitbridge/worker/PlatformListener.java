package pitbridge.worker;

import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Tells {@link Results} where the JUnit Platform's tests and groups begin and end. */
final class PlatformListener implements TestExecutionListener {
  private static final String JUPITER = PlatformTests.JUPITER;
  private static final String VINTAGE = "[engine:junit-vintage]";

  /** The vintage engine makes up a failing test when it is asked for a name that has varied. */
  private static final String NO_SUCH_TEST = "[test:initializationError(";

  private final Results results;
  private final boolean isByName;

  /** Where one request holds several classes, their names. */
  private final Set<String> classes;

  boolean foundAny;

  /** The test that is running. Some engines, such as Spock, report tests inside it. */
  private String test;

  PlatformListener(Results results, boolean isByName, Set<String> classes) {
    this.classes = classes;
    this.results = results;
    this.isByName = isByName;
  }

  @Override
  public void executionStarted(TestIdentifier identifier) {
    String id = identifier.getUniqueId();
    if (isMadeUp(identifier)) {
      return;
    }
    foundAny |= identifier.getParentId().isPresent();
    TestSource source = identifier.getSource().orElse(null);
    if (id.indexOf("]/[") == id.lastIndexOf("]/[")
        && source instanceof ClassSource
        && classes.contains(((ClassSource) source).getClassName())) {
      results.beginClass(((ClassSource) source).getClassName());
    }
    if (test == null && identifier.isTest()) {
      test = id;
      if (!id.startsWith(JUPITER) && !id.startsWith(VINTAGE)) {
        results.shareAtLeast(Sharing.SET_UP);
      }
      results.beginTest(id);
    } else if (isGroup(identifier)) {
      results.beginGroup(id, results.wantsSharing() ? sharingOf(identifier) : Sharing.NOTHING);
    } else if (results.wantsSharing() && source instanceof ClassSource) {
      // A suite shares whatever its members do.
      results.shareAtLeast(sharingOf(identifier));
    }
  }

  @Override
  public void executionSkipped(TestIdentifier identifier, String reason) {
    foundAny = true;
  }

  @Override
  public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
    if (isMadeUp(identifier)) {
      return;
    }
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      results.fail(result.getThrowable().orElseGet(AssertionError::new));
    }
    if (identifier.getUniqueId().equals(test)) {
      test = null;
      results.end();
    } else if (isGroup(identifier)) {
      results.end();
    }
  }

  private boolean isMadeUp(TestIdentifier identifier) {
    return isByName && identifier.getUniqueId().contains(NO_SUCH_TEST);
  }

  /** Only Jupiter says exactly when a group inside a class starts and ends. */
  private static boolean isGroup(TestIdentifier identifier) {
    String id = identifier.getUniqueId();
    return id.startsWith(JUPITER)
        && !identifier.isTest()
        && id.indexOf("]/[") != id.lastIndexOf("]/[");
  }

  private static Sharing sharingOf(TestIdentifier group) {
    TestSource source = group.getSource().orElse(null);
    if (source instanceof ClassSource) {
      return Sharing.of(((ClassSource) source).getJavaClass(), false);
    }
    // Dynamic tests can share any object that their factory made.
    if (group.getUniqueId().contains("[test-factory:")) {
      return Sharing.STEPS;
    }
    try {
      return Sharing.ofCases(((MethodSource) source).getJavaMethod());
    } catch (NoSuchMethodError | RuntimeException beforePlatform17) {
      return Sharing.SET_UP;
    }
  }
}
