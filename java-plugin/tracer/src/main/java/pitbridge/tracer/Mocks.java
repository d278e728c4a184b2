package pitbridge.tracer;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The calls that a Mockito mock has had. Mockito is the project's, so it is reached by reflection.
 */
final class Mocks {
  private Mocks() {}

  static boolean isMock(Object value) {
    try {
      return (Boolean) ask(detailsOf(value), "isMock");
    } catch (ReflectiveOperationException | LinkageError noMockito) {
      return false;
    }
  }

  /** For each method that was called: how often, and the arguments of its first call. */
  static Map<String, View> callsOf(String name, Object mock) throws ReflectiveOperationException {
    Map<String, View> calls = new LinkedHashMap<>();
    for (Object invocation : (Collection<?>) ask(detailsOf(mock), "getInvocations")) {
      Method method = (Method) ask(invocation, "getMethod");
      View earlier = calls.get(name + "#" + method.getName());
      int count = earlier == null ? 1 : Integer.parseInt(earlier.text) + 1;
      View call = new View("calls", String.valueOf(count), "");
      call.items = earlier == null ? new ArrayList<>() : earlier.items;
      Object[] arguments = (Object[]) ask(invocation, "getRawArguments");
      for (int place = 0; earlier == null && place < arguments.length; place++) {
        call.items.add(View.of(arguments[place], method.getParameterTypes()[place].isPrimitive()));
      }
      calls.put(name + "#" + method.getName(), call);
    }
    return calls;
  }

  private static Object detailsOf(Object value) throws ReflectiveOperationException {
    Class<?> mockito =
        Class.forName("org.mockito.Mockito", true, ClassLoader.getSystemClassLoader());
    return mockito.getMethod("mockingDetails", Object.class).invoke(null, value);
  }

  private static Object ask(Object target, String name) throws ReflectiveOperationException {
    Method method = target.getClass().getMethod(name);
    method.setAccessible(true);
    return method.invoke(target);
  }
}
