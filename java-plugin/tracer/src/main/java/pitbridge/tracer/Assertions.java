package pitbridge.tracer;

/**
 * Hides verdicts, so that a ranking can be measured against them: a failed assertion is noted and
 * the test goes on, and nothing is recorded while an assertion builds its message.
 */
public final class Assertions {
  private Assertions() {}

  /** Returns only if the test should go on. An assertion inside another one fails as usual. */
  public static void thrown(Throwable thrown) throws Throwable {
    if (!(thrown instanceof AssertionError) || CallStack.current().pauses > 0) {
      throw thrown;
    }
    Execution.current.assertionFailed = true;
  }
}
