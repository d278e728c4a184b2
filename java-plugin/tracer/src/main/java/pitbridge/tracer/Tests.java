package pitbridge.tracer;

import java.lang.reflect.Field;
import java.util.Arrays;

/** Called as test methods and parameterised tests' constructors are entered. */
public final class Tests {
  private Tests() {}

  public static void constructed(Object[] arguments) {
    for (Object argument : arguments) {
      Execution.current.addArgument(Values.describe(argument));
    }
  }

  public static void enter(Object test, Object[] arguments) {
    if (Execution.current.enterTestMethod()) {
      for (Field field : Fields.of(test.getClass())) {
        if (isParameter(field)) {
          Execution.current.addArgument(Values.describe(Fields.read(field, test)));
        }
      }
      constructed(arguments);
    }
  }

  private static boolean isParameter(Field field) {
    return Arrays.stream(field.getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Parameter"));
  }
}
