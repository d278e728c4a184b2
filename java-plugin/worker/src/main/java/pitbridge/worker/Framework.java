package pitbridge.worker;

import java.util.List;

/** Runs the tests of one test framework. */
interface Framework {
  /** Whether the class may hold tests of this framework. */
  boolean takes(Class<?> testClass);

  /** What the class's tests share. */
  Sharing sharingOf(Class<?> testClass);

  /**
   * Runs the named tests and groups of a class, or with no names the whole class, just as the build
   * would. Returns whether it found any test.
   */
  boolean run(Class<?> testClass, List<String> names, Results results) throws Exception;

  /** Does what the build does after its last test. */
  default void endSession() {}
}
