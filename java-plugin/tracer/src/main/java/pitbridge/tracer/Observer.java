package pitbridge.tracer;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Steers a template: a copy of a test in which steps can be left out and inputs replaced. It runs
 * up to one step, its focus, and notes what a test could assert there. {@code
 * pitbridge/suggest/templates.py} writes the calls, and {@code pitbridge/model/observation.py} has
 * the fields of the request and the report.
 */
public final class Observer {
  private static Request request;
  private static Report report;
  private static int step;

  private static final class Request {
    int focus;
    Set<Integer> skipped;
    Map<Integer, String> inputs;
  }

  private static final class Report {
    boolean hasArrived;
    final List<String> thrown = new ArrayList<>();
    String message;
    boolean isAccident;
    Map<String, View> views = Map.of();
    final Map<Integer, View> inputs = new HashMap<>();
  }

  private static Views views;

  private Observer() {}

  static void begin(Path file) {
    try {
      request = new Gson().fromJson(Files.readString(file), Request.class);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    report = new Report();
    views = new Views();
    step = -1;
  }

  static void end(Path file) {
    try {
      Files.writeString(file, new Gson().toJson(report));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static boolean runs(int number) {
    boolean runs = number <= request.focus && !request.skipped.contains(number);
    step = runs ? number : step;
    return runs;
  }

  public static boolean isFocus(int number) {
    return number == request.focus;
  }

  /** The compiler fills {@code type} with an empty array of the value's declared type. */
  @SafeVarargs
  public static <T> void see(String name, boolean isPrimitive, T value, T... type) {
    views.addRoot(name, value, type.getClass().getComponentType(), isPrimitive);
  }

  public static void arrived() {
    report.views = views.read();
    report.hasArrived = true;
  }

  public static void threw(Throwable thrown) {
    if (step != request.focus || report.hasArrived) {
      return;
    }
    report.hasArrived = true;
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      report.thrown.add(View.isNameable(type) ? type.getCanonicalName() : "");
    }
    report.message = View.isText(thrown.getMessage()) ? thrown.getMessage() : null;
    report.isAccident = isAccident(thrown);
  }

  /** Nobody meant to throw it, so no test should ask for it. */
  private static boolean isAccident(Throwable thrown) {
    StackTraceElement[] stack = thrown.getStackTrace();
    String thrower = stack.length == 0 ? "" : stack[0].getClassName();
    boolean isOwn = Fields.OWN_CLASSES.contains(thrower.replace('.', '/'));
    String message = String.valueOf(thrown.getMessage());
    if (thrown instanceof NullPointerException) {
      return message.startsWith("Cannot ")
          || !isOwn && !thrower.matches(".*(Objects|Preconditions|Validate|Assert)");
    }
    return thrown instanceof Error
        || thrown instanceof ClassCastException
        || thrown instanceof NegativeArraySizeException
        || Fields.TEST_CLASSES.contains(thrower.replace('.', '/'))
        || thrown instanceof IndexOutOfBoundsException
            && (!isOwn || message.contains(" out of bounds for length "))
        || message.equals("/ by zero");
  }

  public static boolean isPrimitive(Object value) {
    return false;
  }

  public static boolean isPrimitive(boolean value) {
    return true;
  }

  /** Every other primitive widens to this. */
  public static boolean isPrimitive(double value) {
    return true;
  }

  public static boolean input(int slot, boolean value) {
    return Boolean.parseBoolean(replaced(slot, value));
  }

  public static char input(int slot, char value) {
    return replaced(slot, value).charAt(0);
  }

  public static byte input(int slot, byte value) {
    return Byte.parseByte(replaced(slot, value));
  }

  public static short input(int slot, short value) {
    return Short.parseShort(replaced(slot, value));
  }

  public static int input(int slot, int value) {
    return Integer.parseInt(replaced(slot, value));
  }

  public static long input(int slot, long value) {
    return Long.parseLong(replaced(slot, value));
  }

  public static float input(int slot, float value) {
    return Float.parseFloat(replaced(slot, value));
  }

  public static double input(int slot, double value) {
    return Double.parseDouble(replaced(slot, value));
  }

  /** Any object can be replaced by null, a text by another, and an enum constant by its name. */
  @SuppressWarnings("unchecked")
  public static <T> T input(int slot, T value) {
    report.inputs.putIfAbsent(slot, View.ofInput(value, false));
    String wanted = request.inputs.get(slot);
    if (!request.inputs.containsKey(slot) || wanted == null) {
      return request.inputs.containsKey(slot) ? null : value;
    }
    if (value instanceof Enum) {
      for (Enum<?> each : ((Enum<?>) value).getDeclaringClass().getEnumConstants()) {
        if (each.name().equals(wanted)) {
          return (T) each;
        }
      }
    }
    return (T) wanted;
  }

  private static String replaced(int slot, Object value) {
    report.inputs.putIfAbsent(slot, View.ofInput(value, true));
    return request.inputs.getOrDefault(slot, value.toString());
  }
}
