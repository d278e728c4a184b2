package pitbridge.worker;

import java.util.ArrayList;
import java.util.List;

/** Puts a test's failure into words. */
final class Failures {
  private static final int BRIEF_MESSAGE = 500;
  private static final int FULL_MESSAGE = 10_000;
  private static final int MOST_CAUSES = 5;

  private Failures() {}

  /** For the verdict rules, which only look for signs in it. */
  static String inBrief(Throwable failure) {
    return describe(failure, BRIEF_MESSAGE, ", caused by ");
  }

  /** For the user. The last line is the test's own, or else where the project threw it. */
  static String inFull(Throwable failure, String testClass, List<String> ownClasses) {
    List<StackTraceElement> frames = new ArrayList<>();
    Throwable each = failure;
    for (int left = MOST_CAUSES; each != null && left > 0; left--, each = each.getCause()) {
      frames.addAll(List.of(each.getStackTrace()));
    }
    return describe(failure, FULL_MESSAGE, "\ncaused by ")
        + frames.stream()
            .filter(frame -> frame.getClassName().startsWith(testClass))
            .findFirst()
            .or(
                () ->
                    frames.stream()
                        .filter(frame -> ownClasses.contains(frame.getClassName()))
                        .findFirst())
            .map(frame -> "\nat " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
  }

  private static String describe(Throwable failure, int longest, String beforeCause) {
    String description = failure.getClass().getName();
    try {
      if (failure.getMessage() != null) {
        description += ": " + shortened(failure.getMessage(), longest);
      }
      Throwable cause = failure.getCause();
      for (int left = MOST_CAUSES; cause != null && left > 0; left--, cause = cause.getCause()) {
        description += beforeCause + shortened(cause.toString(), longest);
      }
    } catch (RuntimeException | Error mutatedException) {
      // The exception's own methods may be mutated. Its name will do.
    }
    return description;
  }

  private static String shortened(String text, int longest) {
    return text.substring(0, Math.min(text.length(), longest));
  }
}
