package pitbridge.tracer;

import java.util.List;
import java.util.Optional;
import pitbridge.tracer.Sites.Kind;
import pitbridge.tracer.Sites.Site;

/**
 * Called as the project's methods are entered and left. {@code outcomes} is the first of the sites
 * that say what kind of value a method returned.
 */
public final class Methods {
  public static final List<String> BOOLEAN_OUTCOMES = List.of("false", "true");
  public static final List<String> NUMBER_OUTCOMES =
      List.of("a negative number", "0", "a positive number", "NaN");
  public static final List<String> OBJECT_OUTCOMES = List.of("null", "an empty value", "a value");

  private Methods() {}

  public static void enter(int method) {
    CallStack stack = CallStack.current();
    if (stack.pauses == 0) {
      Execution execution = Execution.current;
      execution.count(method, 1);
      execution.step(method, true);
      if (stack.depth() == 0) {
        stack.call = execution.newCall(method);
      }
      stack.push(method);
    }
  }

  // One overload for each primitive, so that only the arguments which are kept get boxed.
  public static void argument(boolean value) {
    if (keepsValues()) {
      keepArgument(value);
    }
  }

  public static void argument(char value) {
    if (keepsValues()) {
      keepArgument(value);
    }
  }

  public static void argument(long value) {
    if (keepsValues()) {
      keepArgument(value);
    }
  }

  public static void argument(double value) {
    if (keepsValues()) {
      keepArgument(value);
    }
  }

  public static void argument(Object value) {
    if (keepsValues()) {
      keepArgument(value);
    }
  }

  public static void result(boolean value, int outcomes) {
    Branches.count(outcomes + (value ? 1 : 0));
    if (keepsValues()) {
      keepResult(value);
    }
  }

  public static void result(char value, int outcomes) {
    Branches.count(outcomes + 1 + Integer.signum(value));
    if (keepsValues()) {
      keepResult(value);
    }
  }

  public static void result(long value, int outcomes) {
    Branches.count(outcomes + 1 + Long.signum(value));
    if (keepsValues()) {
      keepResult(value);
    }
  }

  public static void result(double value, int outcomes) {
    Branches.count(outcomes + (Double.isNaN(value) ? 3 : 1 + (int) Math.signum(value)));
    if (keepsValues()) {
      keepResult(value);
    }
  }

  public static void result(Object value, int outcomes) {
    boolean empty = "".equals(value) || Optional.empty().equals(value);
    Branches.count(outcomes + (value == null ? 0 : empty ? 1 : 2));
    if (keepsValues()) {
      keepResult(value);
    }
  }

  public static void thrown(Throwable thrown, int method) {
    Site site = Sites.get(method);
    String outcome = "throws " + Values.nameOf(thrown.getClass());
    Branches.count(Sites.register(Kind.PREDICATE, site.owner, List.of(site.text + " " + outcome)));
    if (keepsValues()) {
      CallStack.current().call.result = outcome;
    }
    exit(method);
  }

  public static void exit(int method) {
    CallStack stack = CallStack.current();
    if (stack.pauses == 0) {
      Execution.current.step(method, false);
      stack.pop(method);
    }
  }

  /** For static initialisers, which would count for whichever test happened to come first. */
  public static void pause() {
    CallStack.current().pauses++;
  }

  public static void resume() {
    CallStack.current().pauses--;
  }

  private static boolean keepsValues() {
    CallStack stack = CallStack.current();
    return stack.depth() == 1 && stack.pauses == 0 && stack.call != null;
  }

  private static void keepArgument(Object value) {
    String description = Values.describe(value);
    synchronized (Execution.current) {
      CallStack.current().call.arguments.add(description);
    }
  }

  private static void keepResult(Object value) {
    CallStack.current().call.result = Values.describe(value);
  }
}
